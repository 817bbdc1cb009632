import { conjunctsOf } from '../conditions.js';
import type { Finding } from '../query.js';
import { type Expression, folded, insideOf, leavesOf, partsOf, type Source } from '../syntax-tree.js';
import { readRow, type Select, tablesBehind } from './select.js';

const ADDS_UP = /^(f?sum|f?avg|mean|median)$/;
const KEEPS_UNMATCHED: Record<string, [left: boolean, right: boolean]> = {
  INNER: [false, false],
  LEFT: [true, false],
  RIGHT: [false, true],
  FULL: [true, true],
};

interface Side {
  name: string;
  aliases: string[];
  columns: string[];
}

/** Counts the rows that a join of two of the user's tables leaves out or repeats. */
export async function probeJoin(written: Source, select: Select): Promise<Finding[]> {
  const keeps = KEEPS_UNMATCHED[written.join_type!];
  if (!keeps || !joinsDifferentData(written, select)) return [];
  const sides = [await describe(written.left!, select), await describe(written.right!, select)];
  const join = withCondition(written, sides, select);
  if (!join) return [];

  const count = async (source: Source): Promise<number> =>
    Number((await readRow(select, 'count(*)', source))[0]);
  const pairs = await count({ ...join, join_type: 'INNER' });
  const rows = [await count(join.left!), await count(join.right!)];
  const matched = [
    await count({ ...join, join_type: 'SEMI' }),
    await count({ ...join, join_type: 'SEMI', left: join.right, right: join.left }),
  ];
  const repeats = matched.map((some) => pairs - some);
  const summed = summedColumns(select);
  const isSummed = sides.map((side) =>
    summed.some((columns) => columns.every((column) => belongsTo(column, side, sides))),
  );
  // A list of customers is expected to repeat beside their orders, and to hold some with no order.
  const main = rows[1]! > rows[0]! && repeats[1] === 0 ? 1 : 0;

  return sides.flatMap(({ name: table }, at): Finding[] => {
    const other = 1 - at;
    const isMain = isSummed.includes(true) ? isSummed[at] : at === main;
    const isOneToOne = !repeats.some(Boolean) && join.join_type === 'INNER' && !isSummed[other];
    if (!isMain && !isOneToOne) return [];
    const about = { table, other: sides[other]!.name, rows: rows[at]! };
    const dropped = keeps[at] ? 0 : rows[at]! - matched[at]!;
    return [
      ...(dropped > 0 ? [{ kind: 'dropped', ...about, count: dropped } as const] : []),
      ...(repeats[at]! > 0 ? [{ kind: 'repeated', ...about, count: repeats[at]! } as const] : []),
    ];
  });
}

/** A join with a calendar, or of a table with itself or its own totals, is meant to change the number of rows. */
function joinsDifferentData({ left, right }: Source, { commonTables, tables }: Select): boolean {
  const [one, other] = [left!, right!].map((side) =>
    tablesBehind(side, commonTables, tables).flatMap(({ name, parts, given }) =>
      given ? name : parts.map(({ parquetPath }) => parquetPath),
    ),
  ) as [string[], string[]];
  return one.some((path) => !other.includes(path)) && other.some((path) => !one.includes(path));
}

async function describe(source: Source, { printer, commonTables, tables }: Select): Promise<Side> {
  const leaves = leavesOf(source);
  const names = leaves.flatMap(
    (leaf) => leaf.table_name || tablesBehind(leaf, commonTables, tables).map(({ name }) => name),
  );
  return {
    name: names.join(' + '),
    aliases: leaves.map(({ alias, table_name }) => folded(alias || table_name)),
    columns: (await printer.columnsOf(source, commonTables)).map(folded),
  };
}

/** `FROM a, b WHERE a.id = b.id` is a join on that condition. With none, it is meant to pair all rows. */
function withCondition(join: Source, sides: Side[], { node }: Select): Source | undefined {
  if (join.ref_type === 'NATURAL' || join.using_columns?.length) return join;
  if (join.ref_type === 'REGULAR')
    return insideOf(join.condition!).some(({ column_names }) => column_names) ? join : undefined;
  const links = conjunctsOf(node.where_clause).filter(
    (test) =>
      test.type === 'COMPARE_EQUAL' &&
      sides.every((side) => insideOf(test).some((part) => belongsTo(part, side, sides))),
  );
  if (join.ref_type !== 'CROSS' || links.length === 0) return undefined;
  const condition = { class: 'CONJUNCTION', type: 'CONJUNCTION_AND', alias: '', children: links };
  return { ...join, ref_type: 'REGULAR', condition };
}

/** The columns in each sum or average. One over both sides, as quantity times price, is no side's own. */
function summedColumns({ root }: Select): Expression[][] {
  return (partsOf(root) as Expression[])
    .filter(({ function_name }) => ADDS_UP.test(folded(function_name)))
    .map(({ children = [] }) => children.flatMap(insideOf).filter(({ column_names }) => column_names))
    .filter((columns) => columns.length > 0);
}

function belongsTo({ column_names = [] }: Expression, side: Side, sides: Side[]): boolean {
  const [name = '', alias = ''] = column_names.map(folded).toReversed();
  return sides.some(({ aliases }) => aliases.includes(alias))
    ? side.aliases.includes(alias)
    : side.columns.includes(name);
}
