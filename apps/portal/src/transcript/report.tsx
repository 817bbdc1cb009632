import type { Figure, Result } from '@app/figures/figures.contract.js';
import { type ReactNode, useState } from 'react';
import { FigureDialog } from '../results/figure-dialog.js';
import type { Lead } from './report-table.js';
import { ReportText } from './report-text.js';

export interface OpenedFigure<Source = Result> {
  /** The figure's place among those of its answer. */
  index: number;
  figure: Figure;
  result: Source;
}

interface Props<Source> {
  reply: string;
  figures: Figure[];
  results: Source[];
  /** Goes before the columns of the reply's table. Must not change between renders. */
  lead?: Lead;
  /** Fills the dialog that a click on a figure opens. */
  showSource: (opened: OpenedFigure<Source>) => ReactNode;
}

export function Report<Source extends Result>({
  reply,
  figures,
  results,
  lead,
  showSource,
}: Props<Source>): ReactNode {
  const [opened, setOpened] = useState<number>();
  const figure = opened === undefined ? undefined : figures[opened];
  const result = results.find(({ id }) => id === figure?.result);
  return (
    <>
      <ReportText reply={reply} figures={figures} lead={lead} onOpen={setOpened} />
      {figure && result && (
        <FigureDialog figure={figure} onClose={() => setOpened(undefined)}>
          {showSource({ index: opened!, figure, result })}
        </FigureDialog>
      )}
    </>
  );
}
