import { Button, Group, SimpleGrid, Stack, Text, Textarea, Title, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import chat from '../chat/chat.module.css';
import { submitOnEnter } from '../ui/submit-on-enter.js';
import { UploadStates } from '../files/upload-controls.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { AttachButton, AttachedFiles } from './attachments.js';
import { connectionQuery } from './expense-queries.js';
import { TemplateChoice } from './template-choice.js';
import { useAttachments } from './use-attachments.js';
import { useSentence } from './use-sentence.js';
import { useStartRequisition } from './use-start-requisition.js';

const EXAMPLES = ['trip', 'range', 'purchase', 'loose'] as const;

export function NewRequisition(): ReactNode {
  const { t } = useTranslation();
  const box = useRef<HTMLTextAreaElement>(null);
  const employee = useQuery(connectionQuery).data?.employee;
  const [sentence, setSentence] = useSentence();
  const [template, setTemplate] = useState<string>();
  const attachments = useAttachments();
  const start = useStartRequisition();
  const canStart = Boolean(sentence.trim() || template) && !attachments.uploads.busy;

  return (
    <Stack gap="xl" pt="4vh">
      <Stack gap="xs" ta="center">
        <Title order={2}>{t('expenses.new.welcome')}</Title>
        <Text c="dimmed">{t('expenses.new.promise', { employee })}</Text>
      </Stack>
      <Stack gap="xs">
        <UploadStates uploads={attachments.uploads} />
        <ErrorAlert error={start.error} />
        <form
          className={chat.composer}
          onSubmit={(event) => {
            event.preventDefault();
            start.mutate({
              user_input: sentence.trim() || undefined,
              template,
              attachment_ids: attachments.list.map(({ id }) => id),
            });
          }}
        >
          <AttachedFiles attachments={attachments} />
          <Textarea
            ref={box}
            variant="unstyled"
            size="md"
            px={6}
            autosize
            minRows={2}
            maxRows={8}
            autoFocus={matchMedia('(pointer: fine)').matches}
            aria-label={t('expenses.new.sentence')}
            placeholder={t('expenses.new.placeholder')}
            readOnly={start.isPending}
            value={sentence}
            onChange={({ target }) => setSentence(target.value)}
            onKeyDown={submitOnEnter}
          />
          <Group justify="space-between" gap="xs">
            <AttachButton attachments={attachments} />
            <Button type="submit" radius="xl" disabled={!canStart} loading={start.isPending}>
              {t('expenses.new.prepare')}
            </Button>
          </Group>
        </form>
        <TemplateChoice template={template} onChange={setTemplate} />
      </Stack>
      <Examples
        onChoose={(example) => {
          setSentence(example);
          box.current?.focus();
        }}
      />
    </Stack>
  );
}

function Examples({ onChoose }: { onChoose: (sentence: string) => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <Stack component="section" gap="xs" aria-label={t('expenses.new.examples')}>
      <Text size="sm" c="dimmed">
        {t('expenses.new.examples')}
      </Text>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
        {EXAMPLES.map((example) => (
          <UnstyledButton
            key={example}
            className={chat.suggestion}
            onClick={() => onChoose(t(`expenses.examples.${example}.sentence`))}
          >
            {t(`expenses.examples.${example}.sentence`)}
            <Text span display="block" size="xs" c="dimmed" mt={2}>
              {t(`expenses.examples.${example}.lesson`)}
            </Text>
          </UnstyledButton>
        ))}
      </SimpleGrid>
    </Stack>
  );
}
