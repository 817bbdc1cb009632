import type { Figure } from '@app/figures/figures.contract.js';
import { findFormulas, type Formula } from '@app/figures/formulas.contract.js';
import type { Element } from 'hast';
import { memo, type ReactElement, type ReactNode } from 'react';
import Markdown from 'react-markdown';
import remarkCjkFriendly from 'remark-cjk-friendly';
import remarkGfm from 'remark-gfm';
import { CodeBlock } from './code-block.js';
import { FormulaView } from './formula-view.js';
import { markSpans, type Span } from './mark-spans.js';
import { MarkedFigure } from './marked-figure.js';
import { type Lead, ReportTable } from './report-table.js';
import classes from './report.module.css';

// Text in a file can steer the model, and the address of an image or a link could carry data away.
const WITH_ADDRESSES = ['img', 'a'];
/** Private use, so that it means nothing to Markdown. */
const BLANK = '\uE000';

interface Props {
  reply: string;
  figures: Figure[];
  lead: Lead;
  onOpen: (index: number) => void;
}

/** HTML in the reply is shown as text. Drawing it again would replace the figure that the focus returns to. */
export const ReportText = memo(function ReportText({ reply, figures, lead, onOpen }: Props): ReactNode {
  const formulas = findFormulas(reply);
  const source = formulas.reduce(blankOut, reply);
  const spans: Span[] = [
    ...figures.map(({ offset, text }, index) => ({ offset, text, index, tagName: 'data' as const })),
    ...formulas.map(({ offset, text }, index) => ({
      offset,
      text: BLANK.repeat(text.length),
      index,
      tagName: 'var' as const,
    })),
  ];
  const mark = (index: number, drawn: ReactNode): ReactNode => (
    <MarkedFigure key={index} figure={figures[index]!} onOpen={() => onOpen(index)}>
      {drawn}
    </MarkedFigure>
  );

  return (
    <div className={classes.report}>
      <Markdown
        // One tilde is a range, as in 10~20. CommonMark alone misreads bold text beside Chinese punctuation.
        remarkPlugins={[[remarkGfm, { singleTilde: false }], remarkCjkFriendly]}
        rehypePlugins={[[markSpans, { source, spans }]]}
        disallowedElements={WITH_ADDRESSES}
        unwrapDisallowed
        components={{
          data: ({ node, children }) => mark(indexOf(node), children),
          var: ({ node }) => <FormulaView formula={formulas[indexOf(node)]!} figures={figures} mark={mark} />,
          pre: ({ children }) => {
            const code = (children as ReactElement<{ className?: string; children: ReactNode }>).props;
            return (
              <CodeBlock language={code.className?.replace('language-', '').toLowerCase()}>
                {code.children}
              </CodeBlock>
            );
          },
          table: ({ children }) => <ReportTable lead={lead}>{children}</ReportTable>,
        }}
      >
        {source}
      </Markdown>
    </div>
  );
});

/** Keeps Markdown from reading a formula's \, _ and |, and every figure at its offset. */
function blankOut(markdown: string, { offset, text }: Formula): string {
  return markdown.slice(0, offset) + BLANK.repeat(text.length) + markdown.slice(offset + text.length);
}

const indexOf = (node: Element | undefined): number => Number(node?.properties.dataIndex);
