import type { ElementContent, Nodes, Parents, Root, RootContent } from 'hast';

/** A stretch of the report's source that is drawn in a way of its own. */
export interface Span {
  offset: number;
  text: string;
  /** An element that Markdown cannot produce. */
  tagName: 'data' | 'var';
  index: number;
}

/**
 * A rehype plugin that wraps each span in its element, whose `data-index` is the span's.
 * It works on the parsed report, so marking a figure cannot change how the text around it is read.
 */
export function markSpans({ source, spans }: { source: string; spans: Span[] }): (tree: Root) => void {
  const inOrder = spans.toSorted((a, b) => a.offset - b.offset);

  function split(text: string, position: Nodes['position']): ElementContent[] {
    const start = position?.start.offset ?? 0;
    const end = position?.end.offset ?? 0;
    const pieces: ElementContent[] = [];
    let done = 0;
    for (const { offset, text: spanned, tagName, index } of inOrder) {
      if (offset < start || offset >= end) continue;
      const at = placeIn(text, spanned, source.slice(start, end), offset - start);
      if (at < done) continue;
      pieces.push(
        { type: 'text', value: text.slice(done, at) },
        {
          type: 'element',
          tagName,
          properties: { dataIndex: index },
          children: [{ type: 'text', value: spanned }],
        },
      );
      done = at + spanned.length;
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

/** Escapes and indents shift the text against its source, but a span's nth occurrence stays its nth. */
function placeIn(text: string, span: string, source: string, offset: number): number {
  let inSource = source.indexOf(span);
  let inText = text.indexOf(span);
  while (inSource !== -1 && inText !== -1 && inSource < offset) {
    inSource = source.indexOf(span, inSource + 1);
    inText = text.indexOf(span, inText + 1);
  }
  return inSource === offset ? inText : -1;
}
