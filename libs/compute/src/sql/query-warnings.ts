import type { Language, Phrase } from '@app/core';
import type { Finding, QueryResult } from './query.js';

const mixed = (column: string, [one, other]: string[]): Phrase => ({
  en: `Warning: ${column} mixes values in ${one} and in ${other}. Convert them to one unit, or keep them in separate columns.`,
  zh: `警告：${column} 混用了 ${one} 和 ${other} 两种单位。请先换算成同一单位，或分列显示。`,
});

const UNCHECKED: Phrase = {
  en: "There was no time to check all of this query's filters and joins.",
  zh: '时间不足，未能检查该查询的全部筛选和连接。',
};

export function warningsOf(
  { columns, origins, findings = [] }: Pick<QueryResult, 'columns' | 'origins' | 'findings'>,
  language: Language,
): string[] {
  const units = origins.flatMap(({ mixedUnits }, at) => (mixedUnits ? mixed(columns[at]!, mixedUnits) : []));
  return [...units, ...findings.map(describe)].map((warning) => warning[language]);
}

function describe(finding: Finding): Phrase {
  if (finding.kind === 'unchecked') return UNCHECKED;
  return 'condition' in finding ? emptyFilter(finding) : unevenJoin(finding);
}

function emptyFilter({ condition, near, range }: Extract<Finding, { condition: string }>): Phrase {
  const values = near.map((value) => JSON.stringify(value));
  const text = { en: `No row matches ${condition}.`, zh: `没有任何行满足 ${condition}。` };
  if (range)
    return {
      en: `${text.en} The column runs from ${range[0]} to ${range[1]}.`,
      zh: `${text.zh}该列的范围是 ${range[0]} 至 ${range[1]}。`,
    };
  if (values.length === 0) return text;
  return {
    en: `${text.en} The nearest values are ${values.join(', ')}.`,
    zh: `${text.zh}最接近的值：${values.join('、')}。`,
  };
}

function unevenJoin(finding: Extract<Finding, { table: string }>): Phrase {
  const { kind, table, other } = finding;
  const [rows, count] = [finding.rows.toLocaleString('en'), finding.count.toLocaleString('en')];
  return kind === 'dropped'
    ? {
        en: `The join drops ${count} of the ${rows} rows of ${table}, for lack of a match in ${other}.`,
        zh: `${table} 的 ${rows} 行中有 ${count} 行在 ${other} 中没有匹配，连接时被丢弃。`,
      }
    : {
        en: `The join adds ${count} to the ${rows} rows of ${table}, since some match several rows of ${other}. Sums and counts include the repeats.`,
        zh: `${table} 的 ${rows} 行中有的匹配到 ${other} 的多行，连接后多出 ${count} 行，求和与计数会重复计算。`,
      };
}
