import type { Language } from '@app/core';
import type { Result } from '../analyst.contract.js';
import { formatNumber } from '../markdown.js';

export const SHOWN_ROWS = 100;

export const REPORT_WORDS = {
  en: {
    files: 'Files: ',
    answered: 'Answered: ',
    results: 'Results and their code',
    cut: (all: string) =>
      `The first ${SHOWN_ROWS} of ${all} rows. Atrium offers the whole result as a download.`,
  },
  zh: {
    files: '文件：',
    answered: '分析时间：',
    results: '计算结果与代码',
    cut: (all: string) => `共 ${all} 行，此处列出前 ${SHOWN_ROWS} 行。完整结果可在 Atrium 中下载。`,
  },
};

export const resultHeading = ({ id, title }: Result): string => (title ? `${id} · ${title}` : id);

export function resultNotes({ warnings, row_count }: Result, language: Language): string[] {
  return row_count > SHOWN_ROWS
    ? [...warnings, REPORT_WORDS[language].cut(formatNumber(row_count))]
    : warnings;
}
