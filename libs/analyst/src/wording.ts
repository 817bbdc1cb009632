import type { Language, Phrase } from '@app/core';
import type { CatalogTable } from './catalog.js';
import { escapeMarkdown } from './markdown.js';
import type { Period } from './tools.contract.js';

export const PERIOD_NAMES: Record<Period, Phrase> = {
  day: { en: 'day', zh: '日' },
  month: { en: 'month', zh: '月' },
  quarter: { en: 'quarter', zh: '季度' },
  year: { en: 'year', zh: '年' },
};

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
