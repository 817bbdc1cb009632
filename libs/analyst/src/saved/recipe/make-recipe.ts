import { AppError } from '@app/core';
import type { RepeatableAnalysis } from '../../analysis-records.service.js';
import type { Catalog } from '../../catalog.js';
import type { NeededTable, Recipe, Slot, Step } from '../../saved.contract.js';
import { sheetParameter } from '../names.js';
import { mentionsIn } from '../periods/written.js';
import { choosePeriod } from './choose-period.js';
import { type ChosenStep, chooseSteps } from './choose-steps.js';
import { Parameters } from './parameters.js';
import { doubtFirstQuarters, periodUses } from './period-uses.js';
import { type Piece, readCode, type ReadCode } from './read-code.js';
import { mayGoStale } from './stale-constants.js';

const TEXT_FILE = /\.(csv|tsv|txt)$/i;
const QUARTILE = /^_*q[1-4]$/i;

/** Turns a finished analysis into steps that can run on other files. Nothing of its report is kept. */
export async function makeRecipe(past: RepeatableAnalysis, name: string): Promise<Recipe> {
  const { analysis, catalog, language } = past;
  const chosen = analysis.answered ? chooseSteps(past) : [];
  const codes = await readAll(chosen, catalog);
  const tables = neededTables(codes, catalog);
  if (tables.length === 0) throw nothingToRepeat();

  // Only a tool gives a title. Where it writes a year that it does not test, any year would do.
  const uses = codes.flatMap(({ pieces }, index) =>
    periodUses(
      pieces.filter(({ type, test }) => type !== 'number' || test !== undefined || !chosen[index]!.title),
    ),
  );
  doubtFirstQuarters(uses);
  const period = choosePeriod(tables, codes, uses);
  const parameters = new Parameters(['period', ...tables.map((_, index) => sheetParameter(index))]);
  for (const { piece, points, how } of uses) {
    if (!period || points.length === 0) parameters.addFixed(piece);
    else piece.slot = { kind: 'period', as: piece.type as Slot['as'], value: piece.value, ...how };
  }

  const open = ({ pieces }: ReadCode): Piece[] => pieces.filter(({ slot }) => !slot);
  for (const [index, code] of codes.entries()) {
    for (const piece of open(code)) {
      if (mayGoStale(piece, chosen[index]!, code, period !== undefined)) parameters.addFixed(piece);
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
