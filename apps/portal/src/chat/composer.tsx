import { ActionIcon, Group, Stack, Text, Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type Ref, useEffect, useEffectEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { ErrorAlert } from '../ui/error-alert.js';
import { isPlainEnter } from '../ui/is-plain-enter.js';
import { useKeptText } from '../ui/use-kept-text.js';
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
  /** A question waits for these files, and is not sent if one of them is lost. */
  arriving?: { busy: boolean; losses: number };
  inputRef?: Ref<HTMLTextAreaElement>;
  attachments?: ReactNode;
  buttons?: ReactNode;
}

/** On a phone, the keyboard would cover the answer. */
export const mayTakeFocus = (): boolean => matchMedia('(pointer: fine)').matches;

export function Composer({
  runningTask,
  onSend,
  placeholder,
  obstacle,
  arriving,
  inputRef,
  attachments,
  buttons,
}: Props): ReactNode {
  const { t } = useTranslation();
  const [address] = useState(useLocation().pathname);
  const [draft, setDraft] = useKeptText(`question.${address}`);
  const [queuedAtLosses, setQueuedAtLosses] = useState<number>();
  const isQueued = !!arriving && queuedAtLosses === arriving.losses;
  const [wasHeldBack, setHeldBack] = useState(false);
  const send = useMutation({ mutationFn: onSend, onSuccess: () => setDraft('') });
  const stop = useMutation({ mutationFn: cancelTask });

  function submit(): void {
    setQueuedAtLosses(undefined);
    if (!draft.trim() || runningTask || send.isPending) return;
    if (arriving?.busy) return setQueuedAtLosses(arriving.losses);
    setHeldBack(Boolean(obstacle));
    stop.reset();
    if (!obstacle) send.mutate(draft);
  }

  const isDue = isQueued && !arriving.busy;
  const submitQueued = useEffectEvent(submit);
  useEffect(() => {
    if (isDue) queueMicrotask(() => submitQueued());
  }, [isDue]);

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
          ref={inputRef}
          variant="unstyled"
          size="md"
          px={6}
          autosize
          maxRows={8}
          autoFocus={mayTakeFocus()}
          aria-label={t('chat.question')}
          placeholder={placeholder}
          readOnly={send.isPending}
          value={draft}
          onChange={({ target }) => {
            setDraft(target.value);
            setQueuedAtLosses(undefined);
          }}
          onKeyDown={sendOnEnter}
        />
        {isQueued && (
          <Text role="status" size="sm" c="dimmed" px={6}>
            {t('chat.queued')}
          </Text>
        )}
        {wasHeldBack && obstacle && !arriving?.busy && (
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
            loading={isQueued || send.isPending || stop.isPending}
            onClick={runningTask ? () => stop.mutate(runningTask) : submit}
          >
            {runningTask ? <Square fill="currentColor" style={{ fontSize: 11 }} /> : <ArrowUp />}
          </ActionIcon>
        </Group>
      </div>
    </Stack>
  );
}
