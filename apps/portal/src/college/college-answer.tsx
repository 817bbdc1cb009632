import type { BipAnswer, BipResult } from '@app/bip/bip.contract.js';
import { Alert, Group, Stack, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { memo, type ReactNode, useMemo, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { CodeBlock } from '../transcript/code-block.js';
import { Report } from '../transcript/report.js';
import { Verdict } from '../transcript/verdict.js';
import { CopyButton } from '../ui/copy-button.js';
import { Fold } from '../ui/fold.js';
import { AnalyseButton } from './analyse-button.js';
import classes from './college.module.css';
import { PortalLink } from './portal-link.js';
import { PortalRows } from './portal-rows.js';
import { resultListedIn, rowLinks } from './row-links.js';

export type AnswerDetails = Omit<BipAnswer, 'session_id' | 'answer'>;

interface Props {
  taskId: string;
  text: string;
  details: AnswerDetails;
  /** One more button beside those of the answer. */
  action?: ReactNode;
}

export const CollegeAnswer = memo(function CollegeAnswer({
  taskId,
  text,
  details,
  action,
}: Props): ReactNode {
  const { t } = useTranslation();
  const body = useRef<HTMLDivElement>(null);
  const { figures, results, links, data_source: source } = details;
  const lead = useMemo(() => rowLinks(resultListedIn(text, results), t), [text, results, t]);

  return (
    <Stack component="article" gap="sm" aria-label={t('answer.title')}>
      <Stack ref={body} gap="sm" className={classes.report}>
        {!details.complete && (
          <Alert color="orange" p="sm" icon={<TriangleAlert />}>
            {t('college.incomplete')}
          </Alert>
        )}
        <Report
          reply={text}
          figures={figures}
          results={results}
          lead={lead}
          showSource={({ result, figure }) => <PortalRows result={result} figure={figure} />}
        />
      </Stack>
      {figures.length > 0 && <Verdict figures={figures} byRules={details.mode === 'rules'} />}
      {results.filter(isTable).map((result) => (
        <Fold
          key={result.id}
          label={[result.title, t('college.rows', { count: result.row_count })].filter(Boolean).join(' · ')}
          beside={<AnalyseButton taskId={taskId} resultId={result.id} />}
        >
          <PortalRows result={result} />
        </Fold>
      ))}
      {source && (
        <Fold label={t('college.source', { source })}>
          {results.map(({ id, language, code }) => (
            <div key={id}>
              <Text size="xs" c="dimmed" fw={500} mb={4}>
                {t('answer.result', { id })}
              </Text>
              <CodeBlock language={language}>{code}</CodeBlock>
            </div>
          ))}
        </Fold>
      )}
      <Group gap="xs" fz="sm">
        <CopyButton source={body} variant="default" size="xs" />
        {action}
        {links.map(({ label, url }) => (
          <PortalLink key={url} url={url}>
            {label}
          </PortalLink>
        ))}
      </Group>
    </Stack>
  );
});

/** A single figure is in the text already, and a click on it shows its result. */
function isTable({ rows, columns }: BipResult): boolean {
  return rows.length * columns.length > 1;
}
