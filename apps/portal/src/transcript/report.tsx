import type { Figure, Result } from '@app/figures/figures.contract.js';
import { Tooltip } from '@mantine/core';
import type { TFunction } from 'i18next';
import { type HTMLAttributes, memo, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import Markdown from 'react-markdown';
import remarkCjkFriendly from 'remark-cjk-friendly';
import remarkGfm from 'remark-gfm';
import { FigureDialog } from '../results/figure-dialog.js';
import { markFigures } from './mark-figures.js';
import classes from './report.module.css';

// Text in a file can steer the model, and the address of an image or a link could carry data away.
const WITH_ADDRESSES = ['img', 'a'];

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
  /** Fills the dialog that a click on a figure opens. */
  showSource: (opened: OpenedFigure<Source>) => ReactNode;
}

export function Report<Source extends Result>({
  reply,
  figures,
  results,
  showSource,
}: Props<Source>): ReactNode {
  const [opened, setOpened] = useState<number>();
  const figure = opened === undefined ? undefined : figures[opened];
  const result = results.find(({ id }) => id === figure?.result);
  return (
    <>
      <ReportText reply={reply} figures={figures} onOpen={setOpened} />
      {figure && result && (
        <FigureDialog figure={figure} onClose={() => setOpened(undefined)}>
          {showSource({ index: opened!, figure, result })}
        </FigureDialog>
      )}
    </>
  );
}

/** HTML in the reply is shown as text. Drawing it again would replace the figure that the focus returns to. */
const ReportText = memo(function ReportText({
  reply,
  figures,
  onOpen,
}: Pick<Props<Result>, 'reply' | 'figures'> & { onOpen: (index: number) => void }): ReactNode {
  return (
    <div className={classes.report}>
      <Markdown
        // One tilde is a range, as in 10~20. CommonMark alone misreads bold text beside Chinese punctuation.
        remarkPlugins={[[remarkGfm, { singleTilde: false }], remarkCjkFriendly]}
        rehypePlugins={[[markFigures, { reply, figures }]]}
        disallowedElements={WITH_ADDRESSES}
        unwrapDisallowed
        components={{
          data: ({ value }) => (
            <MarkedFigure figure={figures[Number(value)]!} onOpen={() => onOpen(Number(value))} />
          ),
          table: ({ children }) => (
            <div className={classes.table}>
              <table>{children}</table>
            </div>
          ),
        }}
      >
        {reply}
      </Markdown>
    </div>
  );
});

function MarkedFigure({ figure, onOpen }: { figure: Figure; onOpen: () => void }): ReactNode {
  const { t } = useTranslation();
  const Tag = figure.verified ? 'data' : 'mark';
  const asButton: HTMLAttributes<HTMLElement> = {
    role: 'button',
    'aria-haspopup': 'dialog',
    onClick: onOpen,
    onKeyDown: (event) => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      onOpen();
    },
  };
  return (
    <Tooltip
      label={sourceOf(figure, t)}
      events={{ hover: true, focus: true, touch: true }}
      position="right"
      middlewares={{ flip: { fallbackPlacements: ['top'] }, shift: true }}
      multiline
      maw={340}
      withArrow
    >
      <Tag tabIndex={0} {...(figure.result && asButton)}>
        {figure.text}
      </Tag>
    </Tooltip>
  );
}

function sourceOf({ verified, result, row, column, belongs_to: owner }: Figure, t: TFunction): string {
  if (!verified) return owner ? t('figure.misplaced', { owner }) : t('figure.unverified');
  if (result === undefined) return t('figure.checked');
  return row === undefined
    ? t('figure.rowCount', { result })
    : t('figure.cell', { result, column, row: row + 1 });
}
