import type { Phrase } from '@app/core';
import type { Figure } from './figures.contract.js';
import { escapeMarkdown } from './markdown.js';

const UNVERIFIED_WARNING: Phrase = {
  en: '> ⚠ The marked figures are in no computed result. Do not rely on them.',
  zh: '> ⚠ 带标记的数字不在任何计算结果中，请勿采信。',
};

function misplacedWarning(figures: Figure[]): Phrase {
  const listed = (write: (text: string, owner: string) => string, separator: string): string =>
    [...new Set(figures.map(({ text, belongs_to: owner = '' }) => write(text, escapeMarkdown(owner))))].join(
      separator,
    );
  return {
    en: `> ⚠ Beside the wrong label: ${listed((text, owner) => `${text} is the value for “${owner}”`, '; ')}.`,
    zh: `> ⚠ 数字与所述对象不符：${listed((text, owner) => `${text} 是“${owner}”的值`, '；')}。`,
  };
}

export function figureWarnings(figures: Figure[]): Phrase[] {
  const misplaced = figures.filter(({ belongs_to }) => belongs_to);
  return [
    ...(figures.some(({ verified, belongs_to }) => !verified && !belongs_to) ? [UNVERIFIED_WARNING] : []),
    ...(misplaced.length > 0 ? [misplacedWarning(misplaced)] : []),
  ];
}
