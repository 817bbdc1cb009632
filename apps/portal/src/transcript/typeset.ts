import { UNVERIFIED_MARK } from '@app/figures/figures.contract.js';
import katex from 'katex';
import 'katex/dist/katex.min.css';

/** A stretch of a formula's TeX. One that is a figure has its place among those of the answer. */
export interface Piece {
  tex: string;
  figure?: number;
}

interface Typeset {
  element: HTMLElement;
  /** Each figure's emptied place in the formula, and what stood there. */
  slots: { figure: number; slot: HTMLElement; content: Node[] }[];
}

/** What could forge a figure's mark, hide or cover one, or multiply the formula's size. */
const REFUSED =
  /\\(?:html|[gex]?def|(?:future)?let|(?:re)?newcommand|providecommand|[hv]?phantom|(?:math)?[lrc]lap|href|url|includegraphics)/;

/** Undefined for a formula that is refused or is no TeX. */
export function typeset(pieces: Piece[], isBlock: boolean): Typeset | undefined {
  if (REFUSED.test(pieces.map(({ tex }) => tex).join(''))) return undefined;
  const marked = pieces.map(({ tex, figure }) =>
    figure === undefined ? tex : String.raw`{\htmlData{figure=${figure}}{${tex}}}`,
  );
  const figureCount = pieces.filter(({ figure }) => figure !== undefined).length;
  const element = document.createElement('span');
  try {
    katex.render(asMeant(marked.join('')), element, {
      displayMode: isBlock,
      // Beside MathML the drawing is hidden from screen readers, and its figures could not take the focus.
      output: figureCount > 0 ? 'html' : 'htmlAndMathml',
      trust: ({ command }) => command === '\\htmlData',
      strict: 'ignore',
      maxSize: 5,
      maxExpand: 1000,
    });
  } catch {
    return undefined;
  }
  if (figureCount > 0) element.querySelector('.katex-html')?.removeAttribute('aria-hidden');

  const slots = [...element.querySelectorAll<HTMLElement>('[data-figure]')].map((slot) => {
    const content = [...slot.childNodes];
    slot.replaceChildren();
    return { figure: Number(slot.dataset.figure), slot, content };
  });
  return slots.length === figureCount ? { element, slots } : undefined;
}

/** To TeX, the % of "12%" begins a comment, the comma of "1,200" ends an item, and our warning is a product of letters. */
function asMeant(tex: string): string {
  return Object.values(UNVERIFIED_MARK).reduce(
    (text, mark) => text.replaceAll(mark, String.raw`\text{${mark}}`),
    tex.replace(/(?<!\\)%/g, '\\%').replace(/(?<=\d),(?=\d{3})/g, '{,}'),
  );
}
