import { sqlName, sqlString } from '@app/core';
import type { Slot, Step } from '../../saved.contract.js';
import { fieldsOf, type Move, moved, pointOf } from '../periods/calendar.js';
import { pointText, replaceMentions, wholeMention } from '../periods/written.js';
import type { Bindings } from './bindings.js';
import type { Labels } from './labels.js';
import { valueOf } from './plan-run.js';
import { damagedRecipe, notInPython, splitYear } from './wording.js';

/** A step's code for this run. Whatever fills a slot is escaped, so a value stays a value. */
export function writeCode({ code, language }: Step, bindings: Bindings, labels: Labels): string {
  const write = language === 'sql' ? inSql : inPython;
  return code
    .map((part) => (typeof part === 'string' ? part : write(filling(part, bindings, labels), part.as)))
    .join('');
}

function filling(slot: Slot, bindings: Bindings, labels: Labels): string {
  const { recipe, choices, move } = bindings;
  const parameter = recipe.parameters.find(({ name }) => name === slot.value);
  const value = {
    table: () => bindings.table(slot.value)?.name,
    column: () => bindings.columnName(slot.value),
    label: () => labels.update(slot.value),
    period: () => move && movedConstant(slot, move),
    parameter: () => parameter && valueOf(parameter, choices),
  }[slot.kind]();
  if (value === undefined || (slot.as === 'number' && !Number.isFinite(Number(value))))
    throw damagedRecipe(slot.value);
  return value;
}

function movedConstant({ value, step, part, year_of: periods }: Slot, move: Move): string {
  if (periods) {
    const points = periods.flatMap((text) => wholeMention(text)?.point ?? []);
    const [years = 0, ...others] = new Set(
      points.map((point) => fieldsOf(moved(point, move)).year - fieldsOf(point).year),
    );
    if (others.length > 0) throw splitYear(pointText(move.to));
    return value.replace(/\d{4}/, (year) => String(Number(year) + years));
  }
  if (!part) return replaceMentions(value, (mention) => mention.write(moved(mention.point, move, step)));
  const point = part === 'year' ? pointOf(part, Number(value)) : pointOf(part, undefined, Number(value));
  const number = String(fieldsOf(moved(point, move))[part]);
  return value.startsWith('0') ? number.padStart(2, '0') : number;
}

/** In brackets, a negative number cannot turn a minus before it into a comment. */
const numberText = (value: string): string => (value.startsWith('-') ? `(${value})` : value);

function inSql(value: string, as: Slot['as']): string {
  return { name: sqlName, text: sqlString, number: numberText }[as](value);
}

function inPython(value: string, as: Slot['as']): string {
  if (as === 'number') return numberText(value);
  // A text stands inside quotes of any kind.
  if (as === 'text')
    return value.replace(
      /['"\\\p{Cc}]/gu,
      (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
  if (!/^[\p{L}_][\p{L}\p{N}_]*$/u.test(value)) throw notInPython(value);
  return value;
}
