import type { Phrase } from '@app/core';
import type { CatalogColumn, CatalogTable } from '../../catalog.js';
import { isAmount } from '../../column-roles.js';
import type { Condition } from '../../selection/filters.js';
import { quoted } from '../../wording.js';
import { Refusal } from '../plan.js';
import type { FilterPhrase } from '../reading/filter-phrases.js';
import { is, type Token } from '../reading/tokens.js';
import type { Value } from '../reading/values.js';
import { reasons } from '../reasons.js';
import { amountIn, statesUnit } from './amounts.js';
import type { Chooser } from './chooser.js';
import type { Restriction } from './restriction.js';
import type { Timeline } from './timeline.js';

export async function restrictionsOf(
  phrases: FilterPhrase[],
  table: CatalogTable,
  timeline: Timeline,
  chooser: Chooser,
): Promise<Restriction[]> {
  const restrictions = await timeline.restrictions(phrases.filter(isPeriod));
  for (const phrase of phrases.filter((one) => !isPeriod(one))) {
    const [first] = phrase.operands;
    if (!first) {
      const column = await chooser.columnOf(phrase.column!);
      restrictions.push({ phrase, conditions: [{ column, op: phrase.op as Condition['op'], values: [] }] });
    } else
      restrictions.push(await (first.values ? byValues(phrase, chooser) : byAmounts(phrase, table, chooser)));
  }

  // 华东销售额和华南成本 would otherwise be asked of no row at all.
  const equated = restrictions.flatMap(({ phrase, conditions }) => (phrase.op === '=' ? conditions : []));
  if (new Set(equated.map(({ column }) => column)).size < equated.length)
    throw new Refusal(reasons.unknownShape());
  return restrictions;
}

export function isPeriod({ operands }: FilterPhrase): boolean {
  return is(operands[0], 'period');
}

export async function byValues(phrase: FilterPhrase, chooser: Chooser): Promise<Restriction> {
  const { operands, op } = phrase;
  const holdsAll = (column: CatalogColumn): boolean =>
    operands.every(({ values }) => values!.some((value) => value.column === column)) &&
    (phrase.column?.columns!.includes(column) ?? true);
  const columns = [...new Set(operands[0]!.values!.map(({ column }) => column))].filter(holdsAll);
  if (columns.length === 0) throw new Refusal(reasons.unknownShape());
  const { text } = operands[0]!;
  const column = await chooser.column(
    {
      en: `“${text}” is in more than one column. Which do you mean?`,
      zh: `“${text}”出现在多个列中，你指的是哪一列？`,
    },
    columns,
  );

  const cells = new Set<string>();
  for (const operand of operands) cells.add(await cellOf(operand, column, chooser));
  const conditions = [{ column, op: op as Condition['op'], values: [...cells] }];
  return { phrase, conditions, apart: op === '=' && cells.size > 1 ? { column } : undefined };
}

function cellOf({ text, values }: Token, column: CatalogColumn, chooser: Chooser): Promise<string> {
  return chooser.choose(
    'value',
    { en: `Which ${column.name} do you mean by “${text}”?`, zh: `“${text}”指的是哪个${column.name}？` },
    values!
      .filter((value) => value.column === column)
      .map(({ cell }: Value) => ({ item: cell, value: cell })),
  );
}

export async function byAmounts(
  phrase: FilterPhrase,
  table: CatalogTable,
  chooser: Chooser,
): Promise<Restriction> {
  const { op, operands } = phrase;
  const words = phrase.operands.map(({ text }) => text).join(', ');
  const amounts = op === 'between' ? withSharedUnit(operands) : operands;
  const fits = (column: CatalogColumn): boolean =>
    column.type === 'number' && amounts.every((amount) => amountIn(column, amount) !== undefined);

  const named = phrase.column && (await chooser.columnOf(phrase.column));
  const columns = (named ? [named] : table.columns.filter(isAmount)).filter(fits);
  if (columns.length === 0) throw new Refusal(reasons.otherUnit(words, named));
  const column = await chooser.column(
    { en: `Which column is to be compared with ${words}?`, zh: `要用哪一列与 ${words} 比较？` },
    columns,
  );

  const values = amounts.map((amount) => amountIn(column, amount)!);
  const note = unitNote(column, amounts[0]!);
  if (op !== 'between')
    return {
      phrase,
      note,
      conditions: [{ column, op, values }],
      apart: op === '=' && values[1] ? { column } : undefined,
    };
  if (Number(values[0]) > Number(values[1])) throw new Refusal(reasons.backwards());
  return {
    phrase,
    note,
    conditions: [
      { column, op: '>=', values: [values[0]!] },
      { column, op: '<=', values: [values[1]!] },
    ],
  };
}

/** In 1到2万 and "10 to 20%", the end's unit is the start's too. In 5000到2万 it is not. */
function withSharedUnit([low, high]: Token[]): Token[] {
  const [start, end] = [low!.amount!, high!.amount!];
  if (start.multiplier !== 1 || start.unit !== '') return [low!, high!];
  const multiplier = start.value.lte(end.value) || end.multiplier < 1 ? end.multiplier : 1;
  const unit = end.unit;
  // With no unit left, 5000 would be taken in the column's own.
  if (multiplier === 1 && end.multiplier > 1 && unit === '') {
    const value = start.value.div(end.multiplier);
    return [{ ...low!, amount: { ...end, value } }, high!];
  }
  return [{ ...low!, amount: { value: start.value, multiplier, unit } }, high!];
}

function unitNote(column: CatalogColumn, { amount }: Token): Phrase | undefined {
  const name = quoted(column.name);
  if (column.unit) {
    const unit = quoted(column.unit);
    return {
      en: `The filter on ${name} is in its unit, ${unit}.`,
      zh: `对${name}的筛选以该列的单位${unit}计。`,
    };
  }
  if (amount!.unit === '' || statesUnit(column)) return undefined;
  const unit = quoted(amount!.unit);
  return {
    en: `${name} states no unit, and is taken to be in ${unit}.`,
    zh: `${name}未注明单位，按${unit}处理。`,
  };
}
