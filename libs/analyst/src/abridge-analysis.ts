import { abridged, clip, type Cut, dropping } from '@app/core';
import type { Analysis, Result } from './analyst.contract.js';
import type { Chart } from './charts.contract.js';

export function fewerRows<Output extends { results: Result[] }>(): Cut<Output> {
  return {
    size: ({ results }) => Math.max(0, ...results.map(({ rows }) => rows.length)),
    keep: (output, size) => ({
      ...output,
      results: output.results.map((result) => ({ ...result, rows: result.rows.slice(0, size) })),
    }),
    note: (kept, { results }) => {
      const cut = results.filter(({ rows }) => rows.length > kept);
      const counts = cut.map(
        ({ id, row_count }) => `${id} has only the first ${kept} of its ${row_count} rows`,
      );
      return `${counts.join('; ')}. Do not count or add up those rows. Aggregate in SQL, or page with ORDER BY, LIMIT and OFFSET.`;
    },
  };
}

function chartsWithout(part: keyof Chart, note: string): Cut<Analysis> {
  return dropping(
    (analysis) => ({
      ...analysis,
      charts: analysis.charts.map((chart) => ({ ...chart, [part]: undefined })),
    }),
    note,
  );
}

const SHORTER_REPLY: Cut<Analysis> = {
  size: ({ reply }) => reply.length,
  keep: (analysis, size) => ({ ...analysis, reply: clip(analysis.reply, size, ' […]') }),
  note: () => 'The end of `reply` is cut off, with any warnings there. The portal has the whole report.',
};

/** What repeats other parts goes first, and the report last. */
export function abridgeAnalysis(analysis: Analysis, maxLength: number): Analysis {
  const plotsLeaveRoom = JSON.stringify(analysis.charts.map(({ figure }) => figure)).length < maxLength / 2;
  const plots = chartsWithout('figure', "The charts' Plotly `figure` is left out. The portal draws them.");
  return abridged(analysis, maxLength, [
    chartsWithout('html', "The charts' `html` is left out."),
    dropping((whole) => ({ ...whole, agent_steps: [] }), '`agent_steps` is left empty.'),
    dropping(
      (whole) => ({ ...whole, figures: whole.figures.filter(({ verified }) => !verified) }),
      '`figures` lists only the unverified ones.',
    ),
    chartsWithout('image', "The charts' `image` is left out. The portal shows them."),
    ...(plotsLeaveRoom ? [fewerRows<Analysis>(), plots] : [plots, fewerRows<Analysis>()]),
    SHORTER_REPLY,
  ]);
}
