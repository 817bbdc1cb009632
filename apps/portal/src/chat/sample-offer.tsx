import type { FileView } from '@app/files/files.contract.js';
import { Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { FileSpreadsheet } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { currentLanguage } from '../i18n/index.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { copyOf, SAMPLES } from './samples.js';
import { Suggestions } from './suggestions.js';
import type { FileChoice } from './use-file-choice.js';

interface Props {
  files: FileChoice;
  onAsk: (question: string, files: FileView[]) => Promise<void>;
}

export function SampleOffer({ files, onAsk }: Props): ReactNode {
  const { t } = useTranslation();
  const sample = SAMPLES[currentLanguage()];
  const trial = useMutation({
    mutationFn: async (question?: string) => {
      const file = await copyOf(sample);
      if (question) await onAsk(question, [file]);
      else files.set(file.id, true);
    },
  });
  // A chosen file has suggestions of its own.
  if (files.chosen.length > 0) return null;

  return (
    <Stack component="section" gap="xs" aria-label={t('chat.trySample')}>
      <Group justify="space-between" gap="xs">
        <Text size="sm" c="dimmed">
          {t('chat.trySample')}
        </Text>
        <Button
          variant="subtle"
          size="compact-sm"
          leftSection={<FileSpreadsheet />}
          loading={trial.isPending}
          onClick={() => trial.mutate(undefined)}
        >
          {t('chat.openSample')}
        </Button>
      </Group>
      <Suggestions questions={sample.questions} disabled={trial.isPending} onPick={trial.mutate} />
      <ErrorAlert error={trial.error} />
    </Stack>
  );
}
