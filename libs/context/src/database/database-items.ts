import { clip, type ContextItem } from '@app/core';
import { indexed, mostRelevant } from '@app/language';
import type { Description, Table } from './description.js';

/** So many of each database's queries get room before its tables do. */
const EARLY_QUERIES = 3;
const SHORT_SQL_LENGTH = 200;

export interface Described {
  name: string;
  description: Description;
}

/** Each list is in the order of the databases. When room is short they take turns, the relevant tables first. */
export function databaseItems(databases: Described[], query: string | undefined): ContextItem[] {
  let position = 0;
  const entry = (list: string[], database: string, ...forms: object[]): ContextItem => ({
    path: [...list, position++],
    renderings: forms.map((form) => () => ({ database, ...form })),
  });

  const tables = inTurns(
    databases.map(({ name, description }) => {
      const details = new Map(description.tables.map((table) => [table.name, [] as ContextItem[]]));
      for (const list of ['constraints', 'indexes'] as const)
        for (const detail of description[list]) details.get(detail.table)?.push(entry([list], name, detail));
      return description.tables.map((table) => ({
        ...wordsOf(table),
        table: entry(['schema', 'tables'], name, table, outlineOf(table)),
        details: details.get(table.name)!,
      }));
    }),
  );
  const queries = databases.map(({ name, description }) =>
    description.queries.map((one) =>
      entry(['recentQueries'], name, one, { ...one, sql: clip(one.sql, SHORT_SQL_LENGTH) }),
    ),
  );
  const relevant = query ? mostRelevant(tables.map(indexed), query) : [];

  return [
    ...new Set([
      ...relevant.map(({ table }) => table),
      ...relevant.flatMap(({ details }) => details),
      ...inTurns(queries.map((own) => own.slice(0, EARLY_QUERIES))),
      ...tables.map(({ table }) => table),
      ...tables.flatMap(({ details }) => details),
      ...inTurns(queries),
    ]),
  ];
}

function wordsOf({ name, file = '', comment = '', columns }: Table): { content: string; tags: string[] } {
  const content = [comment, ...columns.flatMap((column) => [column.name, column.comment ?? ''])].join(' ');
  return { content, tags: [name, file] };
}

function outlineOf({ name, fileId, columns }: Table): object {
  return { name, fileId, columnNames: columns.map((column) => column.name) };
}

function inTurns<Entry>(lists: Entry[][]): Entry[] {
  return lists
    .flatMap((list) => [...list.entries()])
    .sort(([a], [b]) => a - b)
    .map(([, entry]) => entry);
}
