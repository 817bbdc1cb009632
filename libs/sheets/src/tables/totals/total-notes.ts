import { examples, note, quoted, rowNumbers } from '../../notes.js';
import type { ReadingNote } from '../../reading.contract.js';
import type { TotalRow } from '../layout.js';
import { sampleOf } from '../region.js';
import type { Candidate } from './candidates.js';
import { totalWordIn } from './labels.js';
import type { Difference } from './sums.js';
import type { TableRows } from './table-rows.js';

const SAMPLE_ROWS = 50;

export function totalRowsNote(totals: TotalRow[]): ReadingNote {
  const list = listOf(totals);
  return note(
    'total_rows',
    `Totals and other rows that would count twice are kept apart from the data (${totals.length}): row ${list}.`,
    `有 ${totals.length} 行是合计、小计或其他会重复计算的行，已与明细分开：行 ${list}。`,
  );
}

/** Says that the detail adds up to the file's own totals, or by how much it does not. */
export function tieOutNotes({ rows }: TableRows, totals: Candidate[]): ReadingNote[] {
  const checked = totals.flatMap(({ at, word, match, miss }) => {
    const fit = match?.fit ?? (word === 'total' || word === 'hint' ? miss : undefined);
    return fit && word !== 'average' ? [{ row: rows[at]!, fit }] : [];
  });
  // The last total is the one that people quote.
  const differing = checked
    .toReversed()
    .flatMap(({ row, fit }) => fit.differing.map((difference) => ({ row, ...difference })));
  if (differing.length > 0) {
    const en = examples(
      differing,
      (each) =>
        `row ${each.row + 1} ${quoted(each.column.name)} states ${figures(each, 'but the detail gives', 'difference')}`,
    );
    const zh = examples(
      differing,
      (each) =>
        `第 ${each.row + 1} 行 ${quoted(each.column.name)} 为 ${figures(each, '而明细之和为', '相差')}`,
    );
    const mismatch = note(
      'totals_differ',
      `The detail does not add up to the file's own totals: ${en}.`,
      `明细之和与文件中的合计不符：${zh}。`,
    );
    return [{ ...mismatch, columns: [...new Set(differing.map(({ column }) => column.name))] }];
  }

  const agreeing = checked.filter(({ fit }) => fit.agreeing > 0);
  if (agreeing.length === 0) return [];
  const list = rowNumbers(agreeing.map(({ row }) => row));
  const gap = agreeing.reduce(
    (most, { fit }) =>
      Math.max(most, ...fit.rounded.map(({ stated, computed }) => Math.abs(stated - computed))),
    0,
  );
  const [en, zh] =
    gap > 0 ? [`, but for rounding of up to ${shown(gap)}`, `，仅有不超过 ${shown(gap)} 的舍入差`] : ['', ''];
  const unchecked = examples(
    agreeing.flatMap(({ fit }) => fit.unchecked),
    ({ column }) => quoted(column.name),
  );
  const [enBut, zhBut] = unchecked
    ? [
        ` The exception is ${unchecked}, where the figure is no sum of the rows and may be an average or a balance.`,
        `${unchecked} 列除外：其数值不是各行之和，可能是平均值或余额。`,
      ]
    : ['', ''];
  return [
    note(
      'totals_agree',
      `The detail adds up to the file's own totals (row ${list})${en}.${enBut}`,
      `明细之和与文件中的合计（第 ${list} 行）一致${zh}。${zhBut}`,
    ),
  ];
}

export function doubtNotes(doubtful: TotalRow[]): ReadingNote[] {
  if (doubtful.length === 0) return [];
  const list = listOf(doubtful);
  const en = `Rows that might be totals are counted as data, since the evidence is too weak (${doubtful.length}): row ${list}.`;
  return [
    note(
      'possible_total_rows',
      en,
      `有 ${doubtful.length} 行可能是合计，但依据不足，仍按数据计入：行 ${list}。`,
    ),
  ];
}

export function afterTotalNotes(rows: TotalRow[]): ReadingNote[] {
  if (rows.length === 0) return [];
  const list = listOf(rows);
  const en = `Rows below the table's total are counted as data, though that total does not include them (${rows.length}): row ${list}.`;
  return [
    note(
      'rows_after_total',
      en,
      `合计行下方还有 ${rows.length} 行，不在该合计之内，仍按数据计入：行 ${list}。`,
    ),
  ];
}

/** A column called Total that is the sum of the columns at one side of it. */
export function totalColumnNotes(table: TableRows): ReadingNote[] {
  const { amounts, cells } = table;
  const sample = sampleOf(table.rows, SAMPLE_ROWS);
  return amounts
    .flatMap((total, place) => {
      if (
        !total.name
          .split(' / ')
          .some((level) => ['total', 'hint'].includes(totalWordIn(level) ?? '') || /^总分$|^全年/.test(level))
      )
        return [];
      const rows = sample.filter((row) => cells.amount(row, total.index));
      for (const side of [amounts.slice(0, place).reverse(), amounts.slice(place + 1)]) {
        const rest = rows.map((row) => cells.amount(row, total.index));
        for (const [count, { index }] of side.entries()) {
          rows.forEach((row, at) => (rest[at]! -= cells.amount(row, index) || 0));
          const fitting = rest.filter((left) => Math.abs(left) <= total.step * (total.step < 1 ? 1.5 : 0.5));
          if (count === 0 || fitting.length < Math.max(1, rows.length * 0.9)) continue;
          const parts = side
            .slice(0, count + 1)
            .sort((a, b) => a.index - b.index)
            .map(({ name }) => name);
          const [name, from, to] = [total.name, parts[0], parts.at(-1)].map(quoted);
          const en = `Column ${name} is the sum of the columns from ${from} to ${to}. Do not add it to them.`;
          return [
            {
              ...note('total_column', en, `${name} 列是 ${from} 至 ${to} 各列之和，请勿与这些列相加。`),
              columns: [total.name, ...parts],
            },
          ];
        }
      }
      return [];
    })
    .slice(0, 3);
}

export const STATEMENT = note(
  'statement',
  'This is a financial statement. Its lines are of different kinds, so the sum of a column means nothing: take profits and totals from the rows kept apart.',
  '这是一张财务报表，各行性质不同，整列求和没有意义；利润和合计请直接取自单独存放的合计行。',
);

function listOf(rows: TotalRow[]): string {
  return examples(rows, ({ row, label }) => `${row + 1}${label && ` ${quoted(label)}`}`);
}

function figures({ stated, computed }: Difference, but: string, difference: string): string {
  return `${shown(stated)} ${but} ${shown(computed)} (${difference} ${shown(stated - computed, stated)})`;
}

/** Without the noise that floats gather at the size of `scale`. */
function shown(value: number, scale = value): string {
  const decimals = 12 - Math.ceil(Math.log10(Math.abs(scale) + 1));
  return String(Number(value.toFixed(Math.min(6, Math.max(2, decimals)))));
}
