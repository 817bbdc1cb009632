import { figureWarnings, markUnverified } from '@app/figures';
import type { Analysis, Result } from './analyst.contract.js';
import { escapeMarkdown } from './markdown.js';
import type { Draft, Workbench } from './workbench.js';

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
