import type { Figure } from '@app/figures/figures.contract.js';
import type { Formula } from '@app/figures/formulas.contract.js';
import { VisuallyHidden } from '@mantine/core';
import { type ReactNode, useMemo } from 'react';
import { createPortal } from 'react-dom';
import classes from './report.module.css';
import type { Piece } from './typeset.js';
import { useModule } from './use-module.js';

interface Props {
  formula: Formula;
  figures: Figure[];
  mark: (figure: number, drawn: ReactNode) => ReactNode;
}

/** Until KaTeX has arrived, and where it refuses, the TeX is shown with its figures marked. */
export function FormulaView({ formula, figures, mark }: Props): ReactNode {
  const katex = useModule('katex', () => import('./typeset.js'));
  const pieces = useMemo(() => piecesOf(formula, figures), [formula, figures]);
  const drawn = useMemo(() => katex?.typeset(pieces, formula.isBlock), [katex, pieces, formula]);

  if (!drawn) {
    return <code>{pieces.map(({ tex, figure }) => (figure === undefined ? tex : mark(figure, tex)))}</code>;
  }
  return (
    <span
      className={formula.isBlock ? classes.formulaBlock : undefined}
      tabIndex={formula.isBlock ? 0 : undefined}
    >
      <span className={classes.formula} ref={(host) => host?.replaceChildren(drawn.element)} />
      {drawn.slots.map(({ figure, slot, content }) =>
        createPortal(mark(figure, <span ref={(host) => host?.replaceChildren(...content)} />), slot),
      )}
      {/* What is copied. The drawn fraction would be pasted with its denominator first. */}
      <VisuallyHidden aria-hidden>{formula.text}</VisuallyHidden>
    </span>
  );
}

function piecesOf({ offset, text, tex }: Formula, figures: Figure[]): Piece[] {
  const start = offset + (text.length - tex.length) / 2;
  const pieces: Piece[] = [];
  let done = 0;
  for (const [index, figure] of figures.entries()) {
    const [at, end] = [figure.offset - start, figure.offset + figure.text.length - start];
    if (end <= done || at >= tex.length) continue;
    // An amount may begin with the formula's own opening $, or with the $ of \$.
    const from = Math.max(done, tex[at - 1] === '\\' ? at - 1 : at);
    pieces.push({ tex: tex.slice(done, from) }, { tex: tex.slice(from, end), figure: index });
    done = end;
  }
  return [...pieces, { tex: tex.slice(done) }];
}
