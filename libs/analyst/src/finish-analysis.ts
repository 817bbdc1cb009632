import type { Phrase } from '@app/core';
import { markUnverified } from '@app/figures';
import type { Analysis } from './analyst.contract.js';
import type { Draft, Workbench } from './workbench.js';

const UNVERIFIED_WARNING: Phrase = {
  en: '> ⚠ The marked figures are in no computed result. Do not rely on them.',
  zh: '> ⚠ 带标记的数字不在任何计算结果中，请勿采信。',
};

export function finishAnalysis(bench: Workbench, draft: Draft, mode: Analysis['mode']): Analysis {
  const { language, sessionId } = bench.task;
  const { text, figures } = markUnverified(draft.reply, draft.figures, language);
  const warning = figures.some(({ verified }) => !verified) ? [UNVERIFIED_WARNING[language]] : [];
  return {
    session_id: sessionId!,
    reply: [text, ...draft.remarks, ...warning].join('\n\n'),
    answered: draft.answered,
    mode,
    results: bench.results,
    figures,
    charts: bench.charts,
    agent_steps: bench.steps,
    agent_turns: bench.steps.at(-1)?.turn ?? 0,
  };
}
