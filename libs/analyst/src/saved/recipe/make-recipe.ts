import { AppError } from '@app/core';
import type { PastAnalysis } from '../../analysis-records.service.js';
import type { Result } from '../../analyst.contract.js';
import type { Catalog } from '../../catalog.js';
import type { NeededTable, Recipe, Slot, Step } from '../../saved.contract.js';
import { sheetParameter } from '../names.js';
import { mentionsIn, replaceMentions } from '../periods/written.js';
import { choosePeriod } from './choose-period.js';
import { type ChosenStep, chooseSteps } from './choose-steps.js';
import { Parameters } from './parameters.js';
import { periodUses } from './period-uses.js';
import { type Piece, readCode, type ReadCode } from './read-code.js';

const TEXT_FILE = /\.(csv|tsv|txt)$/i;
const QUARTILE = /^_*q[1-4]$/i;
const AMOUNT_IN_TEXT = /(?<![\w.#:])\d[\d,]*(?:\.\d+)? ?[%万亿元]|\d,\d{3}\b|(?<![\w#])\d{3,}(?!\w)/;

/** Turns a finished analysis into steps that can run on other files. Nothing of its report is kept. */
export async function makeRecipe(
  { analysis, catalog, language }: PastAnalysis,
  name: string,
): Promise<Recipe> {
  const chosen = analysis.answered ? chooseSteps(analysis) : [];
  const codes = await readAll(chosen, catalog);
  const tables = neededTables(codes, catalog);
  if (tables.length === 0) throw nothingToRepeat();

  // Only a tool gives a title. Where it writes a year that it does not test, any year would do.
  const uses = codes.flatMap(({ pieces }, index) =>
    periodUses(
      pieces.filter(({ type, test }) => type !== 'number' || test !== undefined || !chosen[index]!.title),
    ),
  );
  const period = choosePeriod(tables, codes, uses);
  const parameters = new Parameters(['period', ...tables.map((_, index) => sheetParameter(index))]);
  for (const { piece, points, how } of uses) {
    if (!period || points.length === 0) parameters.addFixed(piece);
    else piece.slot = { kind: 'period', as: piece.type as Slot['as'], value: piece.value, ...how };
  }

  const open = ({ pieces }: ReadCode): Piece[] => pieces.filter(({ slot }) => !slot);
  for (const [index, code] of codes.entries()) {
    for (const piece of open(code)) {
      if (mayGoStale(piece, chosen[index]!, code)) parameters.addFixed(piece);
      else parameters.addFilter(piece);
    }
  }
  // Beside a quantile, Q1 to Q4 are no quarters.
  const hasQuantiles = chosen.some(({ source }) => /quantile|percentile/i.test(source));
  const columns = tables.flatMap((table) => table.columns.map((column) => column.name));
  for (const piece of codes.flatMap(open)) {
    if (!(hasQuantiles && QUARTILE.test(piece.value))) parameters.addLabel(piece, columns);
  }

  const hasPython = chosen.some((step) => step.language === 'python');
  return {
    version: 1,
    name,
    language,
    tables,
    active_table: hasPython ? tables.find((table) => table.name === catalog.active?.name)?.name : undefined,
    period,
    parameters: parameters.list,
    steps: chosen.map(({ source, earlier, ...step }, index) => ({ ...step, code: partsOf(codes[index]!) })),
  };
}

async function readAll(steps: ChosenStep[], catalog: Catalog): Promise<ReadCode[]> {
  const codes: ReadCode[] = [];
  for (const [index, { source, language }] of steps.entries()) {
    const followsBlock = steps[index - 1]?.language === 'python';
    codes.push(await readCode(source, language, catalog, followsBlock ? codes.at(-1)!.tables : []));
  }
  return codes;
}

function neededTables(codes: ReadCode[], catalog: Catalog): NeededTable[] {
  const columns = codes.flatMap((code) => code.columns);
  const saysDf = codes.some(({ pieces }) =>
    pieces.some(({ type, value }) => type === 'name' && value === 'df'),
  );
  const tables = new Map(codes.flatMap((code) => code.tables).map((table) => [table.name, table]));
  return [...tables.values()].map((table) => ({
    name: table.name,
    sheet: table.sheet,
    any_name:
      catalog.tables.length === 1 &&
      (TEXT_FILE.test(table.fileName) || (saysDf && mentionsIn(table.name).length === 0)),
    columns: table.columns
      .filter((column) => columns.some((named) => named.table.name === table.name && named.column === column))
      .map(({ name, type, unit }) => ({ name, type, unit })),
  }));
}

/** A number copied from an earlier result, a caption that states an amount, or pandas code inside a string. */
function mayGoStale({ type, value, at, against }: Piece, step: ChosenStep, { pieces }: ReadCode): boolean {
  if (type === 'number') return wasComputed(value, step.earlier);
  if (type !== 'text' || against) return false;
  const before = pieces
    .filter((piece) => piece.at < at)
    .slice(-3)
    .map(({ source }) => source)
    .join('');
  if (/^(query|eval)\(/.test(before)) return /\d|['"]/.test(value);
  const isCaption = /^\w*(title|label)[(=]/.test(before);
  return isCaption && AMOUNT_IN_TEXT.test(replaceMentions(value, () => ' '));
}

/** Round numbers, such as 100 and 10,000, are conversions whatever else they equal. */
function wasComputed(number: string, results: Result[]): boolean {
  const digits = number.replace('.', '').replace(/^0+|0+$/g, '');
  if (digits.length < 2 || (Number(number) < 100 && digits.length < 3)) return false;
  const places = number.split('.')[1]?.length ?? 0;
  const equals = (cell: unknown): boolean => Math.abs(Number(cell)).toFixed(Math.min(places, 20)) === number;
  return results.some(({ rows }) => rows.some((row) => row.some(equals)));
}

function partsOf({ pieces }: ReadCode): Step['code'] {
  const parts: Step['code'] = [];
  for (const { slot, source } of pieces) {
    const last = parts.at(-1);
    if (!slot && typeof last === 'string') parts[parts.length - 1] = last + source;
    else parts.push(slot ?? source);
  }
  return parts;
}

function nothingToRepeat(): AppError {
  return new AppError('wrong_state', 'NOTHING_TO_REPEAT', {
    en: 'This answer was not computed from a file, so there is nothing to repeat.',
    zh: '该回答不是由文件计算得出的，没有可重复运行的步骤。',
  });
}
