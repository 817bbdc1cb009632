import { escapePattern } from '@app/core';
import type { Column } from '@app/sheets/reading.contract.js';
import type { Catalog, CatalogTable } from '../../catalog.js';

/** What a question says of one table. */
export interface Mentions {
  table: CatalogTable;
  /** The columns that it names, the longest name first. */
  named: Column[];
  /** The rest of it, in lower case. */
  words: string;
}

const plain = (text: string): string => text.normalize('NFKC').toLowerCase().replaceAll('_', ' ');

/** The tables that the question names most columns of. Among equals, the active table comes first. */
export function mentionsIn(question: string, { tables, longTables, active }: Catalog): Mentions[] {
  const all = [...tables, ...longTables].map((table) => mentionsOf(table, question));
  const most = Math.max(...all.map(({ named }) => named.length));
  return all
    .filter(({ named }) => named.length === most)
    .sort((a, b) => Number(b.table === active) - Number(a.table === active));
}

export function mentionsOf(table: CatalogTable, question: string): Mentions {
  let words = plain(question);
  const named = table.columns
    .toSorted((a, b) => b.name.length - a.name.length)
    .filter(({ name }) => {
      const bare = plain(name).replace(/(?<=.)\s*\([^(]*\)$/, '');
      const pattern = escapePattern(bare);
      const whole = new RegExp(/^[\w ]+$/.test(bare) ? `\\b${pattern}s?\\b` : pattern, 'u');
      const isNamed = whole.test(words);
      // A column called "Month" must not take the word out of "month on month".
      if (!/^(年|月|季度?|year|month|quarter|day)$/.test(bare)) words = words.replace(whole, ' ');
      return isNamed;
    });
  return { table, named, words };
}
