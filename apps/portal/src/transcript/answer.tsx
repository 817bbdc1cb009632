import { type AgentStep, type AnswerMetadata } from '@app/analyst/analyst.contract.js';
import { chartsLead } from '@app/analyst/charts.contract.js';
import type { MessageView } from '@app/conversations/conversations.contract.js';
import { Group, Stack, Text } from '@mantine/core';
import { memo, type ReactNode, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Charts } from '../charts/charts.js';
import { ReportDownload } from '../charts/report-download.js';
import { FigureTracePanel } from '../results/figure-trace-panel.js';
import { ResultPanel } from '../results/result-panel.js';
import { SaveButton } from '../saved/save-button.js';
import { CopyButton } from '../ui/copy-button.js';
import { Fold } from '../ui/fold.js';
import { Failure } from './failure.js';
import { Report } from './report.js';
import { type Step, Steps } from './steps.js';
import { Verdict } from './verdict.js';

interface Props {
  message: MessageView;
  /** One more button beside those of the answer. */
  action?: ReactNode;
}

export const Answer = memo(function Answer({ message, action }: Props): ReactNode {
  const { t } = useTranslation();
  const report = useRef<HTMLDivElement>(null);
  const metadata = message.metadata as AnswerMetadata;
  if ('error' in metadata) return <Failure error={metadata.error} action={action} />;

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
      {areChartsFirst && <Charts charts={charts} results={results} />}
      <div ref={report}>
        <Report
          reply={message.content}
          figures={figures}
          results={results}
          showSource={(source) => <FigureTracePanel taskId={taskId} {...source} />}
        />
      </div>
      {!areChartsFirst && <Charts charts={charts} results={results} />}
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
      <Group gap="xs" align="end">
        <CopyButton source={report} variant="default" size="xs" />
        {metadata.answered && results.length + charts.length > 0 && (
          <>
            <ReportDownload taskId={taskId} />
            <SaveButton taskId={taskId} />
          </>
        )}
        {action}
      </Group>
    </Stack>
  );
});

function stepsOf(step: AgentStep): Step[] {
  return (['thought', 'code', 'observation'] as const).flatMap((kind) => {
    const text = step[kind];
    return text ? { kind, text } : [];
  });
}
