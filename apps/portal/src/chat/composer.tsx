import { ActionIcon, Group, Stack, Text, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert } from '../ui/error-alert.js';
import { isPlainEnter } from '../ui/is-plain-enter.js';
import { cancelTask } from './cancel-task.js';
import classes from './chat.module.css';

export interface ComposerProps {
  runningTask?: string;
  onSend: (message: string) => Promise<void>;
}

interface Props extends ComposerProps {
  placeholder: string;
  /** Why nothing can be sent yet. It is said only once the user tries. */
  obstacle?: string | false;
  attachments?: ReactNode;
  buttons?: ReactNode;
}

export function Composer({
  runningTask,
  onSend,
  placeholder,
  obstacle,
  attachments,
  buttons,
}: Props): ReactNode {
  const { t } = useTranslation();
  const [draft, setDraft] = useInputState('');
  const [wasHeldBack, setHeldBack] = useState(false);
  const send = useMutation({ mutationFn: onSend, onSuccess: () => setDraft('') });
  const stop = useMutation({ mutationFn: cancelTask });

  function submit(): void {
    if (!draft.trim() || runningTask || send.isPending) return;
    setHeldBack(Boolean(obstacle));
    stop.reset();
    if (!obstacle) send.mutate(draft);
  }

  function sendOnEnter(event: KeyboardEvent): void {
    if (!isPlainEnter(event)) return;
    event.preventDefault();
    submit();
  }

  return (
    <Stack gap="xs">
      <ErrorAlert error={send.error ?? stop.error} />
      <div className={classes.composer}>
        {attachments}
        <Textarea
          variant="unstyled"
          size="md"
          px={6}
          autosize
          maxRows={8}
          // On a phone, the keyboard would cover the answer.
          autoFocus={matchMedia('(pointer: fine)').matches}
          aria-label={t('chat.question')}
          placeholder={placeholder}
          readOnly={send.isPending}
          value={draft}
          onChange={setDraft}
          onKeyDown={sendOnEnter}
        />
        {wasHeldBack && obstacle && (
          <Text role="alert" size="sm" c="red" px={6}>
            {obstacle}
          </Text>
        )}
        <Group gap={4}>
          {buttons}
          <ActionIcon
            ml="auto"
            size="lg"
            radius="xl"
            aria-label={runningTask ? t('chat.stop') : t('chat.send')}
            disabled={!runningTask && !draft.trim()}
            loading={send.isPending || stop.isPending}
            onClick={runningTask ? () => stop.mutate(runningTask) : submit}
          >
            {runningTask ? <Square fill="currentColor" style={{ fontSize: 11 }} /> : <ArrowUp />}
          </ActionIcon>
        </Group>
      </div>
    </Stack>
  );
}
