import { parse } from 'node:path';
import { groupBy } from '@app/core';
import type { ReadingNote } from '@app/sheets/reading.contract.js';
import type { CatalogTable } from '../catalog-table.js';
import { isDate } from '../column-roles.js';
import { overlappingDates, overlappingPeriods, tablesLeftOut, unlikeTables } from './notes.js';
import { isEmpty, kindOf, type Series } from './series.js';
import { periodOfTable, statedYear } from './table-time.js';
import { orderOf, turnOfYear } from './written-period.js';

/** Tables of one layout whose periods do not overlap. */
export interface Stack {
  nameParts: string[];
  members: Series[];
  /** Put off, since it takes a look at every other table, and most of a thousand stacks are never made. */
  notes: () => ReadingNote[];
}

/** Each table that is named after a period, as a series of that one period. */
export function namedPeriods(tables: CatalogTable[]): Series[] {
  const named = tables.flatMap((table) => {
    const mention = periodOfTable(table);
    return mention ? { table, ...mention } : [];
  });
  const runs = groupBy(named, ({ table, period }) => `${period.grain} ${!period.year} ${table.fileName}`);

  return [...runs.values()].flatMap((run) => {
    const turn = run[0]!.period.year ? -1 : turnOfYear(run.map(({ period }) => period));
    return run.map(({ table, period, rest }, at) => {
      const stated = period.year || turn >= 0 ? undefined : statedYear(table);
      const slice = {
        table,
        period: { ...period, year: period.year ?? stated?.year, isNextYear: turn >= 0 && at >= turn },
        yearFrom: stated?.place,
        columns: new Map(table.columns.map((column) => [column.name, column])),
      };
      return { table, isWide: false, subject: rest, slices: [slice], notes: [] };
    });
  });
}

/** `notes` say why tables of one layout were not stacked. */
export function acrossTables(all: Series[]): { stacks: Stack[]; notes: ReadingNote[] } {
  const stacks: Stack[] = [];
  const notes: ReadingNote[] = [];
  const kin = groupBy(all, ({ isWide, slices }) => `${isWide} ${slices[0]!.period.grain}`);

  for (const relatives of kin.values()) {
    for (const alike of groupBy(relatives, layoutOf).values()) {
      const members = withCommonKinds(alike);
      if (alike.length > 1 && members.length < 2) notes.push(unlikeTables(alike.map(({ table }) => table)));
      if (members.length < 2) continue;

      const twice = overlapIn(members);
      const overlap = twice ? [overlappingPeriods(...twice)] : [];
      notes.push(...overlap);
      for (const [file, chosen] of groupBy(members, ({ table }) => (twice ? table.fileName : ''))) {
        if (chosen.length < 2 || overlapIn(chosen)) continue;
        stacks.push({
          nameParts: [parse(file).name, chosen[0]!.subject],
          members: chosen,
          notes: () => [...overlap, ...tablesLeftOut(missedBy(members, relatives)), ...sharedDates(chosen)],
        });
      }
    }
  }
  return { stacks, notes };
}

function layoutOf({ subject, slices }: Series): string {
  const names = new Set(slices.flatMap(({ columns }) => [...columns.keys()]));
  return JSON.stringify([subject.toLowerCase(), !slices[0]!.period.year, [...names].sort()]);
}

/** The tables whose columns have the type and unit that most of them have. */
function withCommonKinds(alike: Series[]): Series[] {
  if (alike.length < 2) return alike;
  const cells = alike.flatMap((series) =>
    series.slices.flatMap(({ columns }) =>
      [...columns]
        .filter(([, column]) => !isEmpty(column))
        .map(([name, column]) => ({ series, name, column })),
    ),
  );
  const odd = new Set<Series>();
  for (const namesakes of groupBy(cells, ({ name }) => name).values()) {
    const kinds = [...groupBy(namesakes, ({ column }) => kindOf(column)).values()];
    const rarer = kinds.sort((a, b) => b.length - a.length).slice(1);
    for (const { series } of rarer.flat()) odd.add(series);
  }
  return alike.filter((series) => !odd.has(series));
}

function overlapIn(members: Series[]): [CatalogTable, CatalogTable] | undefined {
  const slices = members.flatMap((series) => series.slices);
  const byPeriod = groupBy(slices, ({ period }) => orderOf({ ...period, isNextYear: false }));
  const [first, second] = [...byPeriod.values()].find(({ length }) => length > 1) ?? [];
  return first && second && [first.table, second.table];
}

/** The tables whose periods a reader would expect in the stack, and would not find there. */
function missedBy(members: Series[], relatives: Series[]): CatalogTable[] {
  const held = new Set(members.flatMap(({ slices }) => slices.map(({ period }) => orderOf(period))));
  return relatives
    .filter(({ slices }) => slices.some(({ period }) => !held.has(orderOf(period))))
    .map(({ table }) => table);
}

/** A file named after February may hold the year so far. Its own dates give that away. */
function sharedDates(members: Series[]): ReadingNote[] {
  const date = members[0]!.table.columns.find(isDate);
  if (!date || members[0]!.isWide) return [];
  const ranges = members
    .map(({ table, slices }) => ({ table, column: slices[0]!.columns.get(date.name)! }))
    .filter(({ column }) => !isEmpty(column))
    .sort((a, b) => a.column.min!.localeCompare(b.column.min!));
  const at = ranges.findIndex(
    ({ column }, index) => index > 0 && column.min! <= ranges[index - 1]!.column.max!,
  );
  return at < 0 ? [] : [overlappingDates(date.name, ranges[at - 1]!.table, ranges[at]!.table)];
}
