import { clip, type Language } from '@app/core';
import { type Cell, type Evidence, formatNumber } from '@app/figures';
import type { Computed, Desk, Draft } from './desk.js';
import { plain } from './plain-text.js';

const SHOWN_ROWS = 30;
const CELL_LENGTH = 200;
const BOOLEANS = { en: ['No', 'Yes'], zh: ['否', '是'] };

export function cellText(cell: Cell, language: Language, maxLength = CELL_LENGTH): string {
  if (typeof cell === 'boolean') return BOOLEANS[language][Number(cell)]!;
  // Whole numbers get no commas, since they may be ids or years.
  if (typeof cell === 'number') return Number.isInteger(cell) ? String(cell) : formatNumber(cell);
  return plain(clip(cell ?? '', maxLength));
}

export function evidenceOf(computed: Computed): Evidence {
  return { ...computed, rows: computed.rows.slice(0, SHOWN_ROWS) };
}

/** The first rows of a result as a table, under `lead`. */
export function withTable(
  desk: Desk,
  lead: string,
  computed: Computed,
  places: number[] = [...computed.columns.keys()],
): Draft {
  const { language } = desk.task;
  const evidence = evidenceOf(computed);
  const header = places.map((at) => plain(computed.columns[at]!));
  const rows = evidence.rows.map((row) => places.map((at) => cellText(row[at] ?? null, language)));
  const alignments = places.map((at) =>
    evidence.rows.some((row) => typeof row[at] === 'number') ? '--:' : '---',
  );
  const table = [header, alignments, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

  if (rows.length < computed.rowCount) {
    const total = formatNumber(computed.rowCount);
    desk.remarks.push({
      en: `Shown here: the first ${rows.length} rows. The result has ${total}.`,
      zh: `此处列出前 ${rows.length} 行，结果共 ${total} 行。`,
    });
  }
  // A text that the query's author typed is no quotation from the portal.
  const isQuoted = (at: number): boolean => {
    const { fromData, typed } = computed.origins[at]!;
    return fromData && !typed.some((constant) => /\d/.test(String(constant)));
  };
  return {
    text: `${lead}\n\n${table}`,
    answered: true,
    evidence: [evidence],
    quotes: rows.flatMap((cells) => cells.filter((_, at) => isQuoted(places[at]!))),
  };
}

export function textOnly(text: string, answered: boolean): Draft {
  return { text, answered, evidence: [], quotes: [] };
}
