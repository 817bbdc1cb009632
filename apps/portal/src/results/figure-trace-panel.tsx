import { withUnit } from '@app/analyst/analyst.contract.js';
import type { FigureSource, FigureTrace } from '@app/analyst/results.contract.js';
import { Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { get } from '../api/queries.js';
import type { OpenedFigure } from '../transcript/report.js';
import { DataTable } from '../ui/data-table.js';
import { Pending } from '../ui/pending.js';
import { ResultPanel } from './result-panel.js';

export function FigureTracePanel({
  taskId,
  index,
  figure,
  result,
}: OpenedFigure & { taskId: string }): ReactNode {
  const { i18n } = useTranslation();
  const { queryKey, queryFn } = get<FigureTrace>('task', taskId, 'figures', index);
  const { data, error } = useQuery({ queryKey: [...queryKey, i18n.language], queryFn, staleTime: Infinity });
  return (
    <ResultPanel taskId={taskId} result={result} figure={figure}>
      {!data && <Pending error={error} />}
      {data?.source && <SourceRows source={data.source} />}
      {data?.note && <Text size="sm">{data.note}</Text>}
    </ResultPanel>
  );
}

function SourceRows({ source }: { source: FigureSource }): ReactNode {
  const { t } = useTranslation();
  const { columns, units, rows, row_count: count } = source;
  const places = new Set(rows.map(({ file, sheet }) => [...new Set([file, sheet])].join(' · ')));
  const [place] = places.size === 1 ? places : [];
  return (
    <Stack gap={6}>
      <Text size="xs" c="dimmed" fw={500}>
        {t('trace.sourceRows')} · {place && `${place} · `}
        {t('common.rows', { count })}
        {rows.length < count && ` · ${t('answer.shownRows', { shown: rows.length })}`}
      </Text>
      {count > 0 && (
        <DataTable
          label={t('trace.sourceRows')}
          columns={[
            ...(place ? [] : [t('trace.file'), t('trace.sheet')]),
            t('trace.row'),
            ...columns.map((name, at) => withUnit(name, units[at])),
          ]}
          rows={rows.map(({ file, sheet, row, cells }) => [...(place ? [] : [file, sheet]), row, ...cells])}
        />
      )}
    </Stack>
  );
}
