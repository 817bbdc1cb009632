interface Node {
  id: string;
  parentId: string;
}

/** Gives a function from an id to its row and all those above it, the root first. */
export function lineages<Row extends Node>(rows: Row[]): (id: string) => Row[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  return (id) => {
    const line: Row[] = [];
    for (let row = byId.get(id); row && !line.includes(row); row = byId.get(row.parentId)) line.unshift(row);
    return line;
  };
}
