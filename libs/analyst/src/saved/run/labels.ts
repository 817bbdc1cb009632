import type { Language } from '@app/core';
import { formatNumber } from '../../markdown.js';
import type { Choices, Recipe } from '../../saved.contract.js';
import { isFiner } from '../../selection/periods.js';
import { sameName, wordPattern } from '../names.js';
import { IN_A_YEAR, inGrain, modulo, moved, type Point } from '../periods/calendar.js';
import { type Mention, mentionsIn, replaceMentions } from '../periods/written.js';
import type { Bindings } from './bindings.js';
import { valueOf } from './plan-run.js';

const THIS_PERIOD = { en: 'this period', zh: '本期' };
const PERIOD = { en: 'period ', zh: '期间' };

/** Keeps aliases, titles and captions true. A period in one moves with the run, or else gives way to plain words. */
export class Labels {
  private readonly words: Map<string, string>;
  private readonly periods: Point[];

  constructor(private readonly bindings: Bindings) {
    const { recipe, choices } = bindings;
    const columns = recipe.tables.flatMap((table) => table.columns.map(({ name }) => name));
    this.words = new Map([
      ...columns.map((name): [string, string] => [name, bindings.columnName(name)]),
      ...valueWords(recipe, choices),
    ]);
    const labels = recipe.steps.flatMap(({ title = '', code }) => [
      title,
      ...code.flatMap((part) => (typeof part !== 'string' && part.kind === 'label' ? part.value : [])),
    ]);
    this.periods = distinct(labels.flatMap(mentionsIn).map(({ point }) => point));
  }

  update(label: string): string {
    return rewrite(label, this.words, (mention) => this.periodText(mention));
  }

  private periodText(mention: Mention): string {
    const { move, names, recipe, choices } = this.bindings;
    const { point } = mention;
    if (move && !isFiner(point.grain, move.from.grain) && (move.from.hasYear || !point.hasYear))
      return mention.write(moved(point, move));
    const fixed = recipe.parameters.filter(({ kind }) => kind === 'fixed');
    const keepsDates = fixed.every((parameter) => valueOf(parameter, choices) === parameter.value);
    const kept = [...names, ...(keepsDates ? fixed.map(({ value }) => value) : [])].flatMap(mentionsIn);
    const isWithin = ({ point: other }: Mention): boolean =>
      !isFiner(point.grain, other.grain) && isSame(inGrain(other, point.grain), point);
    if (!move && kept.some(isWithin)) return mention.text;
    const alike = this.periods.filter(({ grain }) => grain === point.grain);
    return plainWords(point, alike, recipe.language);
  }
}

/** The saved name as a run may show it: with no period, and with the filter values that were given. */
export function timelessName(recipe: Recipe, choices: Choices): string {
  const periods = distinct(mentionsIn(recipe.name).map(({ point }) => point));
  const changed = valueWords(recipe, choices).filter(([old, value]) => old !== value);
  return rewrite(recipe.name, new Map(changed), ({ point }) => plainWords(point, periods, recipe.language));
}

function valueWords({ parameters }: Recipe, choices: Choices): [string, string][] {
  return parameters.flatMap((parameter): [string, string][] => {
    const pair: [string, string] = [parameter.value, valueOf(parameter, choices)];
    const spelt =
      parameter.type === 'number' ? pair.map(formatNumber) : pair.map((text) => text.replaceAll('%', ''));
    return [spelt as [string, string], pair];
  });
}

/** Words come first, since a column or a fixed value may itself be written like a period. */
function rewrite(text: string, words: Map<string, string>, periodText: (mention: Mention) => string): string {
  const mentions = mentionsIn(text);
  const splitsPeriod = (start: number, end: number): boolean =>
    mentions.some(
      ({ at, text: { length } }) => (at < start && start < at + length) || (at < end && end < at + length),
    );
  let written = '';
  let done = 0;
  for (const { 0: word, index } of text.matchAll(wordPattern([...words.keys()]))) {
    if (splitsPeriod(index, index + word.length)) continue;
    const [old, value] = [...words].find(([known]) => sameName(known, word)) ?? [word, word];
    written += replaceMentions(text.slice(done, index), periodText) + (old === value ? word : value);
    done = index + word.length;
  }
  return written + replaceMentions(text.slice(done), periodText);
}

/** Two aliases must not become one, so several periods get a letter each. */
function plainWords(point: Point, periods: Point[], language: Language): string {
  if (periods.length < 2) return THIS_PERIOD[language];
  return (
    PERIOD[language] +
    (periods.findLastIndex((other) => isSame(other, point)) + 10).toString(36).toUpperCase()
  );
}

function isSame(one: Point, other: Point): boolean {
  const gap = one.index - other.index;
  return (
    one.grain === other.grain &&
    (one.hasYear && other.hasYear ? gap : modulo(gap, IN_A_YEAR[one.grain])) === 0
  );
}

function distinct(points: Point[]): Point[] {
  const datedFirst = points.toSorted((a, b) => Number(b.hasYear) - Number(a.hasYear) || a.index - b.index);
  return datedFirst.filter((point, index) => datedFirst.findIndex((other) => isSame(other, point)) === index);
}
