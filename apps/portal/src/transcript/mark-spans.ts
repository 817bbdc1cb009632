import type { Figure } from '@app/figures/figures.contract.js';
import type { ElementContent, Nodes, Parents, Root, RootContent } from 'hast';

/**
 * A rehype plugin that wraps each figure in `<data value="its index">`, an element that Markdown cannot produce.
 * It works on the parsed report, so marking a figure cannot change how the text around it is read.
 */
export function markFigures({ reply, figures }: { reply: string; figures: Figure[] }): (tree: Root) => void {
  const inOrder = [...figures.entries()].sort(([, a], [, b]) => a.offset - b.offset);

  function split(text: string, position: Nodes['position']): ElementContent[] {
    const start = position?.start.offset ?? 0;
    const end = position?.end.offset ?? 0;
    const pieces: ElementContent[] = [];
    let done = 0;
    for (const [index, figure] of inOrder) {
      if (figure.offset < start || figure.offset >= end) continue;
      const at = placeIn(text, figure.text, reply.slice(start, end), figure.offset - start);
      if (at < done) continue;
      pieces.push(
        { type: 'text', value: text.slice(done, at) },
        {
          type: 'element',
          tagName: 'data',
          properties: { value: String(index) },
          children: [{ type: 'text', value: figure.text }],
        },
      );
      done = at + figure.text.length;
    }
    return [...pieces, { type: 'text', value: text.slice(done) }];
  }

  function mark(parent: Parents): void {
    parent.children = parent.children.flatMap<RootContent>((node) => {
      if (node.type === 'element') mark(node);
      if (node.type !== 'text' && node.type !== 'raw') return node;
      // The text of a code block has no position of its own.
      return split(
        node.value,
        parent.children.length === 1 ? (node.position ?? parent.position) : node.position,
      );
    });
  }

  return mark;
}

/** Escapes and indents shift the text against its source, but a figure's nth occurrence stays its nth. */
function placeIn(text: string, figure: string, source: string, offset: number): number {
  let inSource = source.indexOf(figure);
  let inText = text.indexOf(figure);
  while (inSource !== -1 && inText !== -1 && inSource < offset) {
    inSource = source.indexOf(figure, inSource + 1);
    inText = text.indexOf(figure, inText + 1);
  }
  return inSource === offset ? inText : -1;
}
