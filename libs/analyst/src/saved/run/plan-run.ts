import { type Language, type Phrase, sqlName, sqlString } from '@app/core';
import type { Catalog } from '../../catalog.js';
import type { Choices, Parameter, Preview, Recipe, SavedParameter } from '../../saved.contract.js';
import { everyTable, sameName, sheetParameter } from '../names.js';
import { mentionsIn } from '../periods/written.js';
import { Bindings } from './bindings.js';
import type { LookUp } from './held-values.js';
import { type PeriodPlan, planPeriod } from './plan-period.js';
import { missingText, notes, unknownName, unsuitableValue } from './wording.js';

const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;
const OPTIONS = 100;

export interface RunPlan {
  preview: Preview;
  bindings: Bindings;
}

/** Decides what a run of the recipe on these files would use, and what stands in its way. */
export async function planRun(
  recipe: Recipe,
  catalog: Catalog,
  choices: Choices,
  lookUp: LookUp,
  language: Language,
): Promise<RunPlan> {
  checkChoices(recipe, choices);
  const period =
    recipe.period && (await planPeriod(new Bindings(recipe, catalog, choices), lookUp, language));
  const bindings = new Bindings(recipe, catalog, choices, period?.move);
  const missing = bindings.missing(language);
  const isPeriodUsed = period && (period.move ?? needsPeriod(recipe));
  // A missing column may be all that hides the period.
  if (isPeriodUsed && !period.move && missing.length === 0)
    missing.push({
      kind: 'period',
      name: 'period',
      text: missingText.period()[language],
      suggestion: null,
      options: [],
    });

  const parameters = [...(isPeriodUsed ? [period.parameter] : []), ...sheetParameters(bindings)];
  const said = [...periodNotes(bindings, period), ...bindings.changes()];
  for (const saved of recipe.parameters) {
    const planned = await planValue(saved, bindings, lookUp);
    parameters.push(planned.parameter);
    said.push(...planned.notes);
  }
  return {
    bindings,
    preview: { parameters, missing, notes: [...new Set(said.map((note) => note[language]))] },
  };
}

/** A misspelt name must not leave the saved value in force. */
export function checkChoices(
  { period, tables, parameters: saved }: Recipe,
  { parameters, mapping }: Choices,
): void {
  const settable = [
    ...(period ? ['period'] : []),
    ...tables.map((_, at) => sheetParameter(at)),
    ...saved.map(({ name }) => name),
  ];
  const mappable = tables.flatMap(({ name, sheet, columns }) => [
    name,
    sheet,
    ...columns.map((column) => column.name),
  ]);
  for (const name of Object.keys(parameters)) if (!settable.includes(name)) throw unknownName(name, settable);
  for (const old of Object.keys(mapping))
    if (!mappable.some((name) => sameName(name, old))) throw unknownName(old, [...new Set(mappable)]);
  for (const { name, type, value } of saved) {
    const given = valueOf({ name, value }, { parameters, mapping });
    if (type === 'number' && !NUMBER.test(given)) throw unsuitableValue(name, given, value);
  }
}

export function valueOf(
  { name, value }: Pick<SavedParameter, 'name' | 'value'>,
  { parameters }: Choices,
): string {
  return Object.hasOwn(parameters, name) ? String(parameters[name]) : value;
}

/** A sheet's name alone does not: any sheet can be chosen in its place. */
function needsPeriod({ steps }: Recipe): boolean {
  return steps.some(({ code }) => code.some((part) => typeof part !== 'string' && part.kind === 'period'));
}

function periodNotes(bindings: Bindings, period: PeriodPlan | undefined): Phrase[] {
  if (period) return period.notes;
  const kept = bindings.names.filter((name) => mentionsIn(name).length > 0);
  const saved = bindings.recipe.tables.flatMap(({ name, columns }) => [
    name,
    ...columns.map((column) => column.name),
  ]);
  const names = [...new Set(kept.filter((name) => saved.includes(name)))];
  return names.length > 0 ? [notes.keptNames(names)] : [];
}

function sheetParameters(bindings: Bindings): Parameter[] {
  return bindings.recipe.tables.map(({ name }, index) => ({
    name: sheetParameter(index),
    kind: 'sheet',
    value: bindings.table(name)?.name ?? null,
    saved_value: name,
    options: everyTable(bindings.catalog).map((table) => table.name),
  }));
}

async function planValue(
  saved: SavedParameter,
  bindings: Bindings,
  lookUp: LookUp,
): Promise<{ parameter: Parameter; notes: Phrase[] }> {
  const { name, kind, among } = saved;
  const value = valueOf(saved, bindings.choices);
  const parameter: Parameter = { name, kind, value, saved_value: saved.value, options: [] };
  if (kind === 'fixed') return { parameter, notes: value === saved.value ? [notes.fixed(name, value)] : [] };

  const place = among && bindings.place(among);
  if (!place) return { parameter, notes: [] };
  const text = `${sqlName(place.column.name)}::VARCHAR`;
  const rows = await lookUp(
    `SELECT ${text} FROM ${sqlName(place.table.name)} WHERE ${text} IS NOT NULL GROUP BY 1
ORDER BY ${text} = ${sqlString(value)} DESC, count(*) DESC, 1 LIMIT ${OPTIONS}`,
  );
  const options = rows.map(([cell]) => String(cell));
  const listed = bindings.recipe.parameters
    .filter((other) => other.among?.table === among.table && other.among.column === among.column)
    .map((other) => valueOf(other, bindings.choices));
  const unlisted = saved.lists_all ? options.filter((option) => !listed.includes(option)) : [];
  return {
    parameter: { ...parameter, options },
    notes: [
      ...(options[0] === value ? [] : [notes.lacks(place.column.name, value)]),
      ...(unlisted.length > 0 ? [notes.unlisted(place.column.name, unlisted)] : []),
    ],
  };
}
