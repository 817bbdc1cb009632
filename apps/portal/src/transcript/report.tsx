import type { Result } from '@app/analyst/analyst.contract.js';
import type { Figure } from '@app/figures/figures.contract.js';
import { Tooltip } from '@mantine/core';
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import Markdown from 'react-markdown';
import remarkCjkFriendly from 'remark-cjk-friendly';
import remarkGfm from 'remark-gfm';
import { markFigures } from './mark-figures.js';
import classes from './report.module.css';

// Text in a file can steer the model, and the address of an image or a link could carry data away.
const WITH_ADDRESSES = ['img', 'a'];

/** HTML in the reply is shown as text. */
export function Report({
  reply,
  figures,
}: {
  taskId: string;
  reply: string;
  figures: Figure[];
  results: Result[];
}): ReactNode {
  return (
    <div className={classes.report}>
      <Markdown
        // One tilde is a range, as in 10~20. CommonMark alone misreads bold text beside Chinese punctuation.
        remarkPlugins={[[remarkGfm, { singleTilde: false }], remarkCjkFriendly]}
        rehypePlugins={[[markFigures, { reply, figures }]]}
        disallowedElements={WITH_ADDRESSES}
        unwrapDisallowed
        components={{
          data: ({ value }) => <MarkedFigure figure={figures[Number(value)]!} />,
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
}

function MarkedFigure({ figure }: { figure: Figure }): ReactNode {
  const { t } = useTranslation();
  const Tag = figure.verified ? 'data' : 'mark';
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
      <Tag tabIndex={0}>{figure.text}</Tag>
    </Tooltip>
  );
}

function sourceOf({ verified, result, row, column }: Figure, t: TFunction): string {
  if (!verified) return t('figure.unverified');
  if (result === undefined) return t('figure.checked');
  return row === undefined
    ? t('figure.rowCount', { result })
    : t('figure.cell', { result, column, row: row + 1 });
}
