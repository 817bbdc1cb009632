import type { Phrase } from '@app/core';
import { checkFigures, figureWarnings, markUnverified } from '@app/figures';
import type { BipAnswer } from '../bip.contract.js';
import type { Plan, Source, Work } from '../planning/plan.js';
import type { Desk, Draft } from './desk.js';
import { plain } from './plain-text.js';
import { conditionsOf, joined } from './wording.js';

/** Checks the draft's figures, and adds what was searched for, assumed and missed. */
export function finishAnswer(
  desk: Desk,
  { mode, work, notes }: Plan,
  draft: Draft,
  asked: string,
): Omit<BipAnswer, 'session_id'> {
  const { language } = desk.task;
  const sources = sourcesOf(work);
  const names = [
    ...sources.map(({ resource }) => desk.resource(resource).label),
    ...desk.tables.flatMap(({ columns }) => columns.flatMap(({ name, label }) => [name, label])),
    ...draft.quotes,
  ];
  const code = desk.results.map((result) => result.code);
  const checked = checkFigures(draft.text, {
    results: draft.evidence,
    question: asked,
    names,
    years: [],
    code,
  });
  const { text, figures } = markUnverified(draft.text, checked, language);

  for (const { resource } of sources) desk.link(desk.resource(resource).label, resource);
  const warnings = [
    ...desk.gaps.map((gap) => gap[language]),
    ...desk.results.flatMap((result) => result.warnings),
  ];
  const remarks = [...desk.remarks, ...conditionsRemark(sources), ...notes];
  return {
    answer: [
      text,
      ...[...new Set(warnings)].map((warning) => `> ⚠ ${plain(warning)}`),
      ...figureWarnings(figures).map((warning) => warning[language]),
      ...remarks.map((remark) => plain(remark[language])),
    ].join('\n\n'),
    answered: draft.answered,
    mode,
    data_source: sources[0] ? `/nova-api/${sources[0].resource}` : '',
    complete: desk.gaps.length === 0,
    results: desk.results,
    figures,
    links: desk.links,
  };
}

function sourcesOf(work: Work): Source[] {
  if (work.kind === 'none') return [];
  return work.kind === 'compute' ? work.sources : [work.source];
}

function conditionsRemark(sources: Source[]): Phrase[] {
  const { en, zh } = joined(sources.flatMap(conditionsOf));
  return en ? [{ en: `Searched for: ${en}.`, zh: `查询条件：${zh}。` }] : [];
}
