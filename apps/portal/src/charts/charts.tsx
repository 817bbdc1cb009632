import type { Chart } from '@app/analyst/charts.contract.js';
import type { Result } from '@app/figures/figures.contract.js';
import { Image, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ResultTable } from '../results/result-table.js';
import { Fold } from '../ui/fold.js';
import { Plot } from './plot.js';

export function Charts({ charts, results }: { charts: Chart[]; results: Result[] }): ReactNode {
  return charts.map((chart, at) => (
    <ChartView key={at} chart={chart} result={results.find(({ id }) => id === chart.result)} />
  ));
}

function ChartView({
  chart: { title, note, figure, image },
  result,
}: {
  chart: Chart;
  result?: Result;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <Paper component="figure" withBorder m={0} p="sm" style={{ isolation: 'isolate' }}>
      <figcaption>
        <Text fw={600} size="sm" style={{ overflowWrap: 'anywhere' }}>
          {title}
        </Text>
        {note && (
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        )}
      </figcaption>
      {figure ? <Plot figure={figure} /> : <Image src={image} alt={title} mt="xs" radius="sm" bg="white" />}
      {result && (
        <Fold label={t('charts.asTable')}>
          <ResultTable result={result} />
        </Fold>
      )}
    </Paper>
  );
}
