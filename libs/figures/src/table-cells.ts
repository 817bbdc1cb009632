export interface TableCell {
  /** Without the spaces and the emphasis around it. */
  text: string;
  offset: number;
  header: string;
  headerOffset: number;
  /** Both count from 0, and the rows from below the header. */
  row: number;
  column: number;
}

const TABLE = /^( *\|.*)\r?\n *\|[ |:-]+((?:\r?\n *\|.*)+)/gm;
const CELL = /\|([ *]*)((?:\\\||[^|\n])*)/g;

/** The cells of every Markdown table in a text. */
export function cellsIn(text: string): TableCell[] {
  return [...text.matchAll(TABLE)].flatMap(({ 0: table, 1: head = '', 2: body = '', index }) => {
    const headers = cellsOf(head, index);
    const bodyOffset = index + table.length - body.length;
    return [...body.matchAll(/.+/g)].flatMap((line, row) =>
      cellsOf(line[0], bodyOffset + line.index).map((cell, column) => ({
        ...cell,
        header: headers[column]?.text ?? '',
        headerOffset: headers[column]?.offset ?? index,
        row,
        column,
      })),
    );
  });
}

function cellsOf(line: string, lineOffset: number): Pick<TableCell, 'text' | 'offset'>[] {
  return [...line.matchAll(CELL)].map(({ 1: padding = '', 2: content = '', index }) => ({
    text: content.replaceAll('*', ' ').trimEnd(),
    offset: lineOffset + index + 1 + padding.length,
  }));
}
