import type { Language } from '@app/core';
import { headersOf, type Result } from '../analyst.contract.js';
import type { Chart } from '../charts.contract.js';
import { escapeMarkdown, formatNumber, formatValue, markdownTable } from '../markdown.js';
import type { Computed } from './compute-chart.js';
import { BLANK, TYPE_NAMES } from './wording.js';

const MAX_TABLE_ROWS = 24;
const MAX_TABLE_COLUMNS = 9;

export const fitsTable = ({ result, layout }: Computed): boolean =>
  layout.type !== 'scatter' &&
  result.row_count <= MAX_TABLE_ROWS &&
  result.columns.length <= MAX_TABLE_COLUMNS;

/** Says what is drawn, and gives the numbers where they are few. */
export function describeChart(
  chart: Chart,
  computed: Computed,
  sourceName: string,
  language: Language,
): string {
  const { result, layout, rowsLeftOut } = computed;
  const [type, title, source] = [TYPE_NAMES[layout.type][language], chart.title, sourceName].map(
    escapeMarkdown,
  );
  const sentences = [
    {
      en: `${type}: **${title}**, from “${source}”.`,
      zh: `已绘制${type}：**${title}**，数据来自“${source}”。`,
    }[language],
    escapeMarkdown(chart.note ?? ''),
  ];
  if (layout.type === 'scatter' && !chart.note) {
    const count = formatNumber(result.row_count);
    sentences.push({ en: `Points drawn: ${count}.`, zh: `共 ${count} 个点。` }[language]);
  }
  if (rowsLeftOut) {
    const count = formatNumber(rowsLeftOut);
    sentences.push(
      { en: `Rows left out for lack of a value: ${count}.`, zh: `另有 ${count} 行缺少数值，未画出。` }[
        language
      ],
    );
  }
  const text = sentences.filter(Boolean).join(language === 'zh' ? '' : ' ');
  return [
    text,
    ...result.warnings.map(escapeMarkdown),
    ...(fitsTable(computed) ? [tableOf(computed, language)] : []),
  ].join('\n\n');
}

function tableOf({ result, layout: { x, y, color, percent } }: Computed, language: Language): string {
  const keys = color === undefined ? [x] : [x, color];
  const headers = headersOf(result);
  const cells = (row: Result['rows'][number]): string[] => [
    ...keys.map((at) => String(row[at] ?? BLANK[language])),
    ...y.map((at) =>
      row[at] === null
        ? ''
        : formatValue(row[at] as number | string, { isPercentage: percent?.includes(at) }),
    ),
  ];
  return markdownTable(
    [...keys, ...y].map((at) => headers[at]!),
    result.rows.map(cells),
  );
}
