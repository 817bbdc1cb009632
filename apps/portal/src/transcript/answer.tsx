import { type AgentStep, type AnswerMetadata } from '@app/analyst/analyst.contract.js';
import { chartsLead } from '@app/analyst/charts.contract.js';
import type { MessageView } from '@app/conversations/conversations.contract.js';
import type { Figure } from '@app/figures/figures.contract.js';
import { Button, Group, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { BadgeCheck, ChevronDown, ChevronRight, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Charts } from '../charts/charts.js';
import { ReportDownload } from '../charts/report-download.js';
import { ResultPanel } from '../results/result-panel.js';
import { SaveButton } from '../saved/save-button.js';
import { ErrorAlert } from '../ui/error-alert.js';
import { Report } from './report.js';
import { type Step, Steps } from './steps.js';

export const Answer = memo(function Answer({ message }: { message: MessageView }): ReactNode {
  const { t } = useTranslation();
  const metadata = message.metadata as AnswerMetadata;
  if ('error' in metadata) {
    const { error } = metadata;
    return error.code === 'CANCELLED' ? (
      <Text size="sm" c="dimmed">
        {t('chat.stopped')}
      </Text>
    ) : (
      <ErrorAlert error={error} />
    );
  }

  const { figures, results, charts } = metadata;
  const taskId = message.task_id;
  const steps = metadata.agent_steps.flatMap(stepsOf);
  const areChartsFirst = chartsLead(metadata.mode, message.content);
  return (
    <Stack component="article" gap="sm" aria-label={t('answer.title')}>
      {steps.length > 0 && (
        <Fold label={t('steps.title')}>
          <Steps steps={steps} />
        </Fold>
      )}
      {areChartsFirst && <Charts charts={charts} />}
      <Report taskId={taskId} reply={message.content} figures={figures} results={results} />
      {!areChartsFirst && <Charts charts={charts} />}
      {figures.length > 0 && <Verdict figures={figures} byRules={metadata.mode === 'rules'} />}
      {metadata.answered && results.length === 0 && (
        <Text size="sm" c="dimmed">
          {t('answer.noQuery')}
        </Text>
      )}
      {results.length > 0 && (
        <Fold label={t('answer.results')}>
          {results.map((result) => (
            <ResultPanel key={result.id} taskId={taskId} result={result} />
          ))}
        </Fold>
      )}
      {metadata.answered && results.length + charts.length > 0 && (
        <Group gap="xs">
          <ReportDownload taskId={taskId} />
          <SaveButton taskId={taskId} />
        </Group>
      )}
    </Stack>
  );
});

function Verdict({ figures, byRules }: { figures: Figure[]; byRules: boolean }): ReactNode {
  const { t } = useTranslation();
  const count = figures.filter(({ verified }) => !verified).length;
  return (
    <Group gap={8} fz="sm" c="dimmed" wrap="nowrap">
      {count > 0 ? (
        <TriangleAlert color="var(--mantine-color-orange-7)" />
      ) : (
        <BadgeCheck color="var(--mantine-color-teal-text)" />
      )}
      {count > 0 ? t('answer.unverified', { count }) : t('answer.checked', { count: figures.length })}
      {byRules && ` · ${t('answer.byRules')}`}
    </Group>
  );
}

function stepsOf(step: AgentStep): Step[] {
  return (['thought', 'code', 'observation'] as const).flatMap((kind) => {
    const text = step[kind];
    return text ? { kind, text } : [];
  });
}

function Fold({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const [opened, { toggle }] = useDisclosure();
  return (
    <Stack gap="xs">
      <Button
        variant="transparent"
        c="dimmed"
        size="compact-sm"
        fw={400}
        w="fit-content"
        p={0}
        bd={0}
        leftSection={opened ? <ChevronDown /> : <ChevronRight />}
        aria-expanded={opened}
        onClick={toggle}
      >
        {label}
      </Button>
      {opened && children}
    </Stack>
  );
}
