import type { Field } from '../tenant/template.js';
import { around, type Clue, leadOf, say } from './clue.js';
import { isApplicationDate, isEnd, isOrigin, isReference, isUnitPrice, sourceKey } from './fields.js';
import { CHARGED_TO, PAID_TO } from './find-names.js';
import type { Said } from './mapping.js';
import type { Vocabulary } from './vocabulary.js';

/** A sentence and all that was found in it. */
export interface Scene {
  sentence: string;
  clues: Clue[];
  vocabulary: Vocabulary;
}

const COUNTED: Record<string, RegExp> = {
  person: /人数|人员数|people|headcount|attendees/i,
  day: /天数|days/i,
  night: /晚数|nights/i,
  thing: /数量|件数|台数|quantity/i,
};
const CHARGED = new RegExp(`${CHARGED_TO}$`, 'i');
const PAID = new RegExp(`${PAID_TO}$`, 'i');
const SUM = /合计|总[额计价]|total/i;

/** Says each clue for the fields that it belongs to, and returns the clues that belong to none. */
export function placeClues(scene: Scene, clues: Clue[], fields: Field[], said: Record<string, Said>): Clue[] {
  return clues.filter((clue) => {
    const targets = fieldsFor(scene, clue, fields);
    for (const field of targets) say(said, field, wordsFor(clue, field), clue.alias);
    return targets.length === 0;
  });
}

export function wordsFor(clue: Clue, field: Field): string {
  const takesPart = field.kind === 'money' ? isUnitPrice(field) : field.kind === 'date' && isStart(field);
  return (takesPart ? clue.part : undefined) ?? clue.words;
}

const isStart = (field: Field): boolean => isOrigin(field) || /开始|行程|入住|start|begin/i.test(field.label);

export function fits(clue: Clue, field: Field): boolean {
  if (isReference(field)) return clue.sources?.includes(sourceKey(field)) ?? false;
  return clue.kind === (field.kind === 'dateRange' ? 'date' : field.kind);
}

/** The fields that the words beside a clue name. The nearest label before it counts, or else one right after it. */
export function labelledFor({ sentence, clues, vocabulary }: Scene, clue: Clue, fields: Field[]): Field[] {
  const { before, after } = around(sentence, clue);
  const since = clue.kind === 'name' ? before : leadOf(sentence, clue, clues);
  const distances = fields.map((field) => {
    const names = vocabulary.namesOf(field);
    if (clue.kind === 'name' && new RegExp(`^[ 的]?${names}`, 'i').test(after)) return -1;
    return new RegExp(`.*${names}(.{0,12})$`, 'i').exec(since)?.[1]!.length ?? Infinity;
  });
  return fields.filter((_, index) => distances[index] === Math.min(...distances, 99));
}

function fieldsFor(scene: Scene, clue: Clue, all: Field[]): Field[] {
  const fields = all.filter((field) => fits(clue, field));
  const named = clue.field
    ? fields.filter((field) => field === clue.field)
    : labelledFor(scene, clue, fields).slice(0, 1);
  if (clue.kind === 'money') return moneyFields(clue, fields, named[0]);
  if (named.length > 0 || clue.field) return named;
  if (clue.kind === 'date') return dateFields(clue, fields);
  if (clue.kind === 'name') return nameFields(scene, clue, fields);

  const isOnlyOne = scene.clues.filter(({ measure }) => measure === clue.measure).length === 1;
  return fields.filter(
    ({ label, required }) => COUNTED[clue.measure!]?.test(label) && (isOnlyOne || required),
  );
}

/** 每人800 for five people is a unit price, and the total as well. */
function moneyFields(clue: Clue, fields: Field[], named: Field | undefined): Field[] {
  const [main, ...others] = fields.filter((field) => !isUnitPrice(field)).sort(requiredFirst);
  const totals = main ? [main, ...others.filter(({ label }) => SUM.test(label))] : [];
  const prices = clue.part ? fields.filter(isUnitPrice).slice(0, 1) : [];
  if (named && !totals.includes(named) && !prices.includes(named)) return [named];
  return clue.weak && !named ? [] : [...prices, ...totals];
}

/** Where the last day has a field of its own, a stay goes there too, and is asked for with its two ends to choose from. */
function dateFields(clue: Clue, all: Field[]): Field[] {
  const fields = all.filter((field) => !isApplicationDate(field)).sort(requiredFirst);
  const range = fields.find(({ kind }) => kind === 'dateRange');
  if (range) return [range];
  const end = clue.part === clue.words ? undefined : fields.find(isEnd);
  return [fields.find((field) => !isEnd(field)), end].filter((field) => field !== undefined);
}

function nameFields(scene: Scene, clue: Clue, all: Field[]): Field[] {
  const { before } = around(scene.sentence, clue);
  const fields = all.filter(isReference).filter((field) => {
    switch (field.source.of) {
      case 'city':
        return roleOf(scene, clue) === (isOrigin(field) ? 'origin' : 'destination');
      case 'department':
        return bearsTheCost(scene, clue);
      case 'payee':
        return PAID.test(before);
      case 'staff':
        return !PAID.test(before) && /陪同|同行|参[加与会]|人员|attend|compan/i.test(field.label);
      default:
        return true;
    }
  });
  // A name that is on two lists, with nothing to say which is meant.
  return new Set(fields.map(sourceKey)).size > 1 ? [] : fields.sort(requiredFirst).slice(0, 1);
}

/** In 和研发部开会，记在采购部 only the second pays. With no such word, a department must lead its clause or stand alone. */
function bearsTheCost({ sentence, clues }: Scene, clue: Clue): boolean {
  const isCharged = (one: Clue): boolean => {
    const { before, after } = around(sentence, one);
    return CHARGED.test(before) || /^(?:来?承担|出钱?$|付|买单|的?预算| pays)/.test(after);
  };
  const departments = clues.filter(({ sources, withdrawn }) => sources?.includes('department') && !withdrawn);
  const { before, after } = around(sentence, clue);
  const isListedWith = (one: Clue): boolean =>
    one.end < clue.start && /^(?:[和或与、]|或者|还是| or | and )$/.test(sentence.slice(one.end, clue.start));
  const charged = departments.filter(isCharged);
  if (charged.length > 0) return charged.includes(clue) || charged.some(isListedWith);
  const standsAlone = /[^a-z\s和跟与同给找去到见访待]\s+$/i.test(before) && /^(?:\s|$)/.test(after);
  return (
    standsAlone ||
    (/^\s*(?:我们|(?:应该?|而|其实)?[是为]|[改换][成为到])?$/.test(before) && !/^的?(?:同事|人)/.test(after))
  );
}

/** In 从北京去合肥见上海客户，再回北京 the one destination is 合肥. */
export function roleOf({ sentence, clues }: Scene, city: Clue): 'origin' | 'destination' | 'aside' {
  const cities = clues.filter(({ sources, withdrawn }) => sources?.includes('city') && !withdrawn);
  const { before, after } = around(sentence, city);
  const next = cities.find(({ start }) => start >= city.end);
  const leadsToNext =
    next && /^\s*(?:直?飞往?|[到至去→—-]|to)\s*$/i.test(sentence.slice(city.end, next.start));
  const isGoneTo = /(?:[去到赴往飞]|\bto )$/i.test(before);
  if (/(?:[从由]|\bfrom )$/i.test(before) || /^(?:出发|起飞)/.test(after) || (leadsToNext && !isGoneTo))
    return 'origin';
  const isAside =
    /(?:回到?|\b(?:back|return) to )$/i.test(before) ||
    (!isGoneTo && /^(?:的|来|客户|供应商|分?公司)/.test(after));
  return isAside && cities.length > 1 ? 'aside' : 'destination';
}

function requiredFirst(one: Field, other: Field): number {
  return Number(other.required) - Number(one.required);
}
