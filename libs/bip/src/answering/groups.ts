import { sqlName } from '@app/core';
import { type Column, idsBehind, type Table } from './table.js';

/** The parts of a query with one row for each value of a column. */
export interface Groups {
  select: string;
  from: string;
  groupBy: string;
}

/** A relation is grouped by its ids, which are shown when two of them share a name. */
export function groupsOf(table: Table, column: Column): Groups {
  const [from, name, label] = [table.name, column.name, column.label].map(sqlName) as [
    string,
    string,
    string,
  ];
  if (column.field?.type === 'choices') {
    const each = `(SELECT unnest(coalesce(string_split(${name}::VARCHAR, ', '), [NULL])) AS choice FROM ${from})`;
    return { select: `choice AS ${label}`, from: each, groupBy: 'choice' };
  }
  const value = column.type === 'TIMESTAMP' ? `${name}::DATE` : name;
  const ids = idsBehind(table, column);
  if (!ids) return { select: `${value} AS ${label}`, from, groupBy: value };

  const pairs = new Set(column.cells.map((cell, at) => JSON.stringify([cell, ids.cells[at]])));
  const hasNamesakes = pairs.size > new Set(column.cells).size;
  return {
    select: `${value} AS ${label}${hasNamesakes ? `, ${sqlName(ids.name)} AS ${sqlName(ids.label)}` : ''}`,
    from,
    groupBy: `${value}, ${sqlName(ids.name)}`,
  };
}
