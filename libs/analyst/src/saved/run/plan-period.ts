import type { Language, Phrase } from '@app/core';
import type { Parameter } from '../../saved.contract.js';
import {
  inGrain,
  latestOf,
  modulo,
  IN_A_YEAR,
  type Move,
  plus,
  type Point,
  startsA,
  stepsOf,
} from '../periods/calendar.js';
import { pointText, wholeMention } from '../periods/written.js';
import { Bindings } from './bindings.js';
import { type Held, latestHeld, type LookUp, namedPeriods, testedPeriods } from './held-values.js';
import { damagedRecipe, notes, unsuitableValue } from './wording.js';

const OPTIONS = 24;

export interface PeriodPlan {
  move?: Move;
  parameter: Parameter;
  notes: Phrase[];
}

/** The period that was given, or else the latest in the files. */
export async function planPeriod(unmoved: Bindings, lookUp: LookUp, language: Language): Promise<PeriodPlan> {
  const { recipe, catalog, choices } = unmoved;
  const from = wholeMention(recipe.period!.value)?.point;
  if (!from) throw damagedRecipe(recipe.period!.value);

  const given = givenPeriod(choices.parameters.period?.toString(), from);
  const named = namedPeriods(unmoved, from);
  // The sheet has to be known before its dates can be read.
  const byName = given ?? latestHeld(named, from);
  const tested = await testedPeriods(
    new Bindings(recipe, catalog, choices, byName && { from, to: byName }),
    from,
    lookUp,
  );
  const to = withYear(byName, tested) ?? latestHeld(tested, from);
  if (given && from.hasYear && !to?.hasYear)
    throw unsuitableValue('period', pointText(given, language), pointText(from));

  const options = (named[0] ?? tested[0] ?? []).toSorted((a, b) => b.index - a.index);
  const text = (point: Point): string => pointText(inGrain(point, from.grain), language);
  return {
    move: to && { from, to },
    parameter: {
      name: 'period',
      kind: 'period',
      value: to ? text(to) : null,
      saved_value: text(from),
      options: [...new Set(options.map(text))].slice(0, OPTIONS),
    },
    notes: to ? coverage(to, tested, text(to)) : [],
  };
}

function givenPeriod(text: string | undefined, saved: Point): Point | undefined {
  if (text === undefined) return undefined;
  const point = wholeMention(text)?.point;
  if (point?.grain !== saved.grain) throw unsuitableValue('period', text, pointText(saved));
  return point;
}

/** A sheet called 4月 leaves the year to its dates. */
function withYear(named: Point | undefined, tested: Held[]): Point | undefined {
  if (!named || named.hasYear) return named;
  const alike = tested.flat().map((point) => inGrain(point, named.grain));
  return (
    latestOf(alike.filter(({ index }) => modulo(index, IN_A_YEAR[named.grain]) === named.index)) ?? named
  );
}

function coverage(period: Point, tested: Held[], text: string): Phrase[] {
  const isInside = (point: Point): boolean => stepsOf({ from: point, to: period }, period.grain) === 0;
  if (tested.length === 0) return [];
  if (!tested.flat().some(isInside)) return [notes.noRows(text)];

  const days = tested[0]!.filter(({ grain }) => grain === 'day');
  const last = latestOf(days);
  if (!last || !isInside(last)) return [];
  const covered = days.every((day) => startsA('month', day))
    ? inGrain(plus(inGrain(last, 'month'), 1), 'day')
    : plus(last, 1);
  return startsA(period.grain, covered) ? [] : [notes.endsEarly(pointText(last))];
}
