import type { Phrase } from '@app/core';
import { type Figure, markUnverified } from '@app/figures';
import type { Analysis, Result } from './analyst.contract.js';
import { escapeMarkdown } from './markdown.js';
import type { Draft, Workbench } from './workbench.js';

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

function figureWarnings(figures: Figure[]): Phrase[] {
  const misplaced = figures.filter(({ belongs_to }) => belongs_to);
  return [
    ...(figures.some(({ verified, belongs_to }) => !verified && !belongs_to) ? [UNVERIFIED_WARNING] : []),
    ...(misplaced.length > 0 ? [misplacedWarning(misplaced)] : []),
  ];
}

/** Leaves out the warnings of a query that was put right: nothing cites it, and a later one gave its columns. */
function resultWarnings(results: Result[], { reply, figures }: Draft): string[] {
  const isReplaced = ({ id, columns }: Result, at: number): boolean =>
    !figures.some(({ result }) => result === id) &&
    results.slice(at + 1).some((later) => later.columns.join() === columns.join());
  const warnings = results.flatMap((result, at) => (isReplaced(result, at) ? [] : result.warnings));
  return [...new Set(warnings.map(escapeMarkdown))]
    .filter((text) => !reply.includes(text))
    .map((text) => `> ⚠ ${text}`);
}

export function finishAnalysis(bench: Workbench, draft: Draft, mode: Analysis['mode']): Analysis {
  const { language, sessionId } = bench.task;
  const { text, figures } = markUnverified(draft.reply, draft.figures, language);
  const warnings = [
    ...resultWarnings(bench.results, draft),
    ...figureWarnings(figures).map((warning) => warning[language]),
  ];
  return {
    session_id: sessionId!,
    reply: [text, ...draft.remarks, ...warnings].join('\n\n'),
    answered: draft.answered,
    mode,
    results: bench.results,
    figures,
    charts: bench.charts,
    agent_steps: bench.steps,
    agent_turns: bench.steps.at(-1)?.turn ?? 0,
  };
}
