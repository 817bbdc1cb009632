import type { Language, Phrase } from '@app/core';
import { withUnit } from '../analyst.contract.js';
import { escapeMarkdown } from '../markdown.js';
import type { Measure, RuleTable } from './plan.js';

export function quoted(text: string): string {
  return `“${escapeMarkdown(text)}”`;
}

export function listed(items: string[], language: Language): string {
  return items.join(language === 'zh' ? '、' : ', ');
}

export function sentences(parts: Phrase[], language: Language): string {
  return parts.map((part) => part[language]).join(language === 'zh' ? '' : ' ');
}

export function tableTitle({ sheet, fileName }: RuleTable): Phrase {
  const file = quoted(fileName);
  if (fileName.replace(/\.\w+$/, '') === sheet || fileName === sheet) return { en: file, zh: file };
  return { en: `sheet ${quoted(sheet)} of ${file}`, zh: `${file}的工作表${quoted(sheet)}` };
}

/** A measure's heading, as plain text. */
export function measureTitle({ aggregate, column }: Measure): Phrase {
  if (aggregate === 'rows') return { en: 'Number of rows', zh: '记录数' };
  const name = withUnit(column.name, column.unit);
  const isNumber = column.type === 'number';
  switch (aggregate) {
    case 'sum':
      return { en: `Sum of ${name}`, zh: `${name}合计` };
    case 'average':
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
