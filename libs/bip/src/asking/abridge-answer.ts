import { abridged, clip, type Cut, dropping } from '@app/core';
import type { BipAnswer } from '../bip.contract.js';

const FEWER_ROWS: Cut<BipAnswer> = {
  size: ({ results }) => Math.max(0, ...results.map(({ rows }) => rows.length)),
  keep: (answer, size) => ({
    ...answer,
    results: answer.results.map((result) => ({
      ...result,
      rows: result.rows.slice(0, size),
      row_links: result.row_links?.slice(0, size),
    })),
  }),
  note: (kept) =>
    `\`results\` has only the first ${kept} rows of each result, and \`row_count\` is the full count. Do not count or add up those rows. Ask for the figure, or a narrower question.`,
};

const SHORTER_ANSWER: Cut<BipAnswer> = {
  size: ({ answer }) => answer.length,
  keep: (whole, size) => ({ ...whole, answer: clip(whole.answer, size, ' […]') }),
  note: () => 'The end of `answer` is cut off, with any warnings there. The portal has the whole answer.',
};

export function abridgeAnswer(answer: BipAnswer, maxLength: number): BipAnswer {
  return abridged(answer, maxLength, [
    dropping(
      (whole) => ({ ...whole, figures: whole.figures.filter(({ verified }) => !verified) }),
      '`figures` lists only the unverified ones.',
    ),
    FEWER_ROWS,
    SHORTER_ANSWER,
  ]);
}
