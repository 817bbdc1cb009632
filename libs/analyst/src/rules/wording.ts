import type { Language, Phrase } from '@app/core';
import { withUnit } from '../analyst.contract.js';
import { escapeMarkdown } from '../markdown.js';
import type { CatalogTable } from '../catalog.js';
import { describeConditions } from '../selection/filters.js';
import type { Period } from '../tools.contract.js';
import type { Group, Measure, Subject } from './plan.js';

const PERIODS: Record<Period, string> = { day: '日', month: '月', quarter: '季度', year: '年' };

export function quoted(text: string): string {
  return `“${escapeMarkdown(text)}”`;
}

export function listed(items: string[], language: Language): string {
  return items.join(language === 'zh' ? '、' : ', ');
}

export function sentences(parts: Phrase[], language: Language): string {
  return parts.map((part) => part[language]).join(language === 'zh' ? '' : ' ');
}

export function tableTitle(table: CatalogTable): Phrase {
  return nameTable(table, quoted);
}

/** As plain text, with the name that tells two tables of one sheet apart. */
export function tableLabel(table: CatalogTable): Phrase {
  const { en, zh } = nameTable(table, (text) => `“${text}”`);
  return { en: `${en} (${table.name})`, zh: `${zh}（${table.name}）` };
}

function nameTable({ sheet, fileName, parts }: CatalogTable, quote: (text: string) => string): Phrase {
  const last = parts.at(-1);
  if (last && (last.sheet !== sheet || last.fileName !== fileName)) {
    const [from, to] = (last.fileName === fileName ? [sheet, last.sheet] : [fileName, last.fileName]).map(
      quote,
    );
    return { en: `${from} to ${to} together`, zh: `${from}至${to}的合并表` };
  }
  const file = quote(fileName);
  if (fileName.replace(/\.\w+$/, '') === sheet || fileName === sheet) return { en: file, zh: file };
  return { en: `sheet ${quote(sheet)} of ${file}`, zh: `${file}的工作表${quote(sheet)}` };
}

/** What a result is, as plain text. */
export function resultTitle({ measures, groups, conditions }: Subject, language: Language): string {
  const what = listed(
    measures.map((measure) => measureTitle(measure)[language]),
    language,
  );
  const by = listed(
    groups.map((group) => groupTitle(group)[language]),
    language,
  );
  const where = describeConditions(conditions, language);
  return {
    en: `${what}${by && ` by ${by}`}${where && ` (${where})`}`,
    zh: `${by && `各${by}的`}${what}${where && `（${where}）`}`,
  }[language];
}

export function groupTitle({ column: { name }, period }: Group): Phrase {
  return period ? { en: `${name} (${period})`, zh: `${name}（${PERIODS[period]}）` } : { en: name, zh: name };
}

/** The headings of a part, its whole and its share. */
export function partTitles(measure: Measure, language: Language): string[] {
  const title = measureTitle(measure)[language];
  return { en: [title, `${title}, whole`, 'Share'], zh: [title, `整体的${title}`, '占比'] }[language];
}

/** A measure's heading, as plain text. */
export function measureTitle({ aggregate, column }: Measure): Phrase {
  if (aggregate === 'rows') return { en: 'Number of rows', zh: '记录数' };
  const name = withUnit(column.name, column.unit);
  const isNumber = column.type === 'number';
  switch (aggregate) {
    case 'sum':
      return { en: `Sum of ${name}`, zh: `${name}合计` };
    case 'median':
      return { en: `Median of ${name}`, zh: `${name}的中位数` };
    case 'deviation':
      return { en: `Sample standard deviation of ${name}`, zh: `${name}的样本标准差` };
    case 'populationDeviation':
      return { en: `Population standard deviation of ${name}`, zh: `${name}的总体标准差` };
    case 'mean':
      return { en: `Average of ${name}`, zh: `${name}的平均值` };
    case 'max':
      return isNumber
        ? { en: `Highest ${name}`, zh: `${name}的最大值` }
        : { en: `Latest ${name}`, zh: `最晚的${name}` };
    case 'min':
      return isNumber
        ? { en: `Lowest ${name}`, zh: `${name}的最小值` }
        : { en: `Earliest ${name}`, zh: `最早的${name}` };
    case 'distinct':
      return { en: `Number of different ${column.name} values`, zh: `不同${column.name}的个数` };
    case 'only':
      return { en: name, zh: name };
  }
}
