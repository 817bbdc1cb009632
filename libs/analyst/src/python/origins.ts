import type { PrintedTable, PrintSource, QueryTable } from '@app/compute';
import type { Origin } from '@app/figures';
import { scaleOfHeader } from '@app/language';

type Measure = Pick<Origin, 'scale' | 'unit'>;

const COUNTING = ['count', 'size', 'nunique', 'value_counts', 'shape'];

export function originsOfTable(table: PrintedTable, source: PrintSource, tables: QueryTable[]): Origin[] {
  return table.columns.map((name, at) => {
    const scale = scaleOfHeader(name);
    const isStored = columnsNamed([name], tables).length > 0;
    return {
      fromData: source.fromData && !(at === 0 && table.startsWithRowNumber),
      typed: source.typed,
      isCount: false,
      ...(!isStored && scale !== 1 ? { scale } : measureOf(source, isStored ? [name] : source.words, tables)),
    };
  });
}

/** All printed lines are one column. */
export function originOfText(sources: PrintSource[], tables: QueryTable[]): Origin {
  const [first, ...others] = sources.map((source) => measureOf(source, source.words, tables));
  const agree = others.every(({ scale, unit }) => scale === first?.scale && unit === first.unit);
  return {
    fromData: true,
    // Some constant, even this harmless one, marks text as put together by code. Only then do its numbers count.
    typed: [0, ...sources.flatMap(({ typed }) => typed)],
    isCount: false,
    ...(first && agree ? first : { scale: 1 }),
  };
}

/** Values keep the unit of their columns, such as 万元, if there is one unit and nothing has changed it. */
function measureOf({ multiplies, words }: PrintSource, names: string[], tables: QueryTable[]): Measure {
  const [first, ...others] = columnsNamed(names, tables).filter(({ scale, unit }) => scale !== 1 || unit);
  const isChanged = multiplies || words.some((word) => COUNTING.includes(word));
  if (!first || isChanged || others.some(({ scale, unit }) => scale !== first.scale || unit !== first.unit))
    return { scale: 1 };
  return { scale: first.scale, unit: first.unit };
}

function columnsNamed(names: string[], tables: QueryTable[]): QueryTable['columns'] {
  return tables.flatMap(({ columns }) => columns.filter(({ name }) => names.includes(name)));
}
