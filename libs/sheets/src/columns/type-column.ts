import { type Cell, isFilled } from '../grid.js';
import { dateColumn } from './date-column.js';
import { isDateText } from './date-text.js';
import { numberColumn } from './number-column.js';
import { type DecimalMark, isCode, isNumeric } from './number-text.js';
import { remarkOn } from './remarks.js';
import type { TypedValues } from './typed-column.js';

const MISSING = /^([$€£¥￥]?\s*[-–—－]+|n\/?a|n\.a\.|nan|nat|null|none|nil|\\N|[/?]|\.{1,3}|…|无|暂无|空)$/i;
const ERROR = /^#(N\/A|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|GETTING_DATA)$/;
const SAMPLE_CELLS = 1000;
const MAX_LABELS = 1000;

/** A column has a type only if every one of its values has it. Otherwise it is text, and nothing is lost. */
export function typeColumn(cells: Cell[], decimalMark: DecimalMark): TypedValues {
  const markers = cells.filter(isMarker);
  const values = markers.length > 0 ? cells.map((cell) => (isMarker(cell) ? undefined : cell)) : cells;
  if (!values.some(isFilled)) return { type: 'text', values: cells.map(toText), remarks: [] };

  const typed = numberColumn(values, decimalMark) ?? dateColumn(values) ?? booleanColumn(values);
  if (!typed)
    return {
      type: 'text',
      values: cells.map(toText),
      remarks: [...whyText(values), ...similarLabels(values)],
    };

  typed.remarks.push(
    ...remarkOn(
      'empty_markers',
      markers.filter((marker) => !ERROR.test(marker)),
    ),
    ...remarkOn(
      'error_cells',
      markers.filter((marker) => ERROR.test(marker)),
    ),
  );
  return typed;
}

function isMarker(cell: Cell): cell is string {
  return typeof cell === 'string' && (MISSING.test(cell) || ERROR.test(cell));
}

function toText(cell: Cell): string | null {
  return isFilled(cell) ? String(cell) : null;
}

function booleanColumn(cells: Cell[]): TypedValues | undefined {
  if (!cells.every((cell) => !isFilled(cell) || /^(true|false)$/i.test(String(cell)))) return undefined;
  return { type: 'boolean', values: cells.map((cell) => toText(cell)?.toLowerCase() ?? null), remarks: [] };
}

/** Speaks up when a column that a person would take for numbers or dates is text. */
function whyText(cells: Cell[]): TypedValues['remarks'] {
  const values = cells.filter(isFilled);
  const sample = values.slice(0, SAMPLE_CELLS);
  const isUsual = (fits: (cell: Cell) => boolean): boolean => sample.filter(fits).length >= sample.length / 2;
  const isDate = (cell: Cell): boolean => typeof cell === 'string' && isDateText(cell);

  if (isUsual((cell) => isNumeric(cell) || isCode(cell))) {
    const strays = values.filter((cell) => !isNumeric(cell));
    if (strays.length > 0 && strays.every(isCode)) return remarkOn('codes', strays.slice(0, 1));
    return remarkOn('mixed_types', strays.length > 0 ? strays : sample);
  }
  if (!isUsual(isDate)) return [];
  const strays = values.filter((cell) => !isDate(cell));
  return remarkOn('mixed_types', strays.length > 0 ? strays : sample);
}

function similarLabels(cells: Cell[]): TypedValues['remarks'] {
  const labels = new Set<string>();
  for (const cell of cells) if (typeof cell === 'string' && labels.add(cell).size > MAX_LABELS) return [];

  const spellings = new Map<string, string[]>();
  for (const label of labels) {
    const key = label
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|[.。]$/g, '');
    spellings.set(key, [...(spellings.get(key) ?? []), label]);
  }
  return remarkOn('similar_labels', [...spellings.values()].filter(({ length }) => length > 1).flat());
}
