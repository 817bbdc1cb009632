import type { SuggestedQuestions } from '@app/analyst/suggestions.contract.js';
import { Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { request } from '../api/request.js';
import type { Sheet } from '../sheet/use-sheet.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Suggestions } from './suggestions.js';

interface Props {
  sheet: Sheet;
  onAsk: (question: string, table: string) => Promise<void>;
}

/** Questions about the table in view. They are a help, so nothing is said when they cannot be had. */
export function FileSuggestions({ sheet, onAsk }: Props): ReactNode {
  const { t, i18n } = useTranslation();
  const { tables, shown } = sheet;
  const files = [...new Set(tables.map(({ file }) => file))];
  const { data } = useQuery({
    queryKey: [
      'suggestions',
      i18n.language,
      files.map(({ id, version }) => [id, version]),
      shown && tables.indexOf(shown),
    ],
    queryFn: async () => {
      const query = new URLSearchParams({
        file_ids: files.map(({ id }) => id).join(),
        active_table: (await sheet.activeTable()) ?? 'df',
      });
      return request<SuggestedQuestions>('GET', `/suggestions?${query}`);
    },
    enabled: !!shown,
    staleTime: Infinity,
  });
  const ask = useMutation({ mutationFn: (question: string) => onAsk(question, data!.active_table) });
  if (!shown || !data?.questions.length) return null;

  const title = t('chat.tryAsking', { name: shown.file.tables.length > 1 ? shown.label : shown.file.name });
  return (
    <Stack component="section" gap="xs" aria-label={title}>
      <Text size="sm" c="dimmed" truncate>
        {title}
      </Text>
      <Suggestions
        questions={data.questions}
        disabled={ask.isPending || sheet.isEdited}
        onPick={ask.mutate}
      />
      <ErrorAlert error={ask.error} />
    </Stack>
  );
}
