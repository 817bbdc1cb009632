import { BIP_ROLES } from '@app/config';
import type { Phrase } from '@app/core';
import type { Field, Option, Row } from '../../nova/portal.js';
import type { Catalog, KnownResource } from '../catalog.js';
import { bestFits } from '../names.js';
import { everyRow } from '../plan.js';
import { noSuchRecord, noSuchValue, Unresolved } from '../refusals.js';
import { MY_OWN } from '../request.js';
import { keyOf, mentions, numberIn } from '../words.js';
import type { Dialogue } from './dialogue.js';
import { byIdentifier, bySearch, oneOf } from './records.js';

const { students, teaching, firstMonth } = BIP_ROLES;
/** As the value of an academic year. */
export const THIS_YEAR = 'current';
const YES = /^(?:true|yes|1|active|是)$/i;
const NO = /^(?:false|no|0|not-active|inactive|否)$/i;

/** Turns the user's words for a value into what the portal stores. */
export class Values {
  constructor(
    private readonly catalog: Catalog,
    private readonly dialogue: Dialogue,
    private readonly me: () => Promise<Row>,
    private readonly notes: Phrase[],
  ) {}

  async of(resource: KnownResource, field: Field, words: string): Promise<Option[]> {
    if (words === MY_OWN) return this.myOwn(resource, field);
    if (field.name === teaching.year && words === THIS_YEAR) return this.currentYear(resource, field);
    if (field.type === 'boolean') return [yesOrNo(field, words)];

    const related = this.catalog.relatedTo(resource, field);
    if (related && !this.catalog.isShort(related))
      return [await this.record(this.catalog.at(related), words)];

    const spellings = spellingsOf(resource, field, words);
    const asTyped = [{ value: spellings[0]!, label: spellings[0]! }];
    const isOpenEnded = !related && !field.options?.length;
    if (isOpenEnded && (await this.isAsTyped(resource, field, spellings))) return asTyped;

    const choices = await this.catalog.choices(resource, field);
    const number = numberIn(words);
    const fits = [
      number === undefined ? [] : choices.filter(({ label }) => numberIn(label) === number),
      choices.filter(({ label }) => spellings.some((spelling) => keyOf(spelling) === keyOf(label))),
      related ? [] : choices.filter(({ value }) => keyOf(value) === keyOf(words)),
      bestFits(words, choices),
      // "2023-2027" for 2023.
      choices.filter(({ label }) => label.match(/\d+/)?.[0] === words),
      choices.filter(({ label }) => mentions(label, words)),
      choices.filter(({ value }) => value === words),
    ].find((found) => found.length > 0);
    // No record has this value yet, but those that occur show that the registry spells them as the portal does.
    const isKnown = (text: string): boolean => spellingsOf(resource, field, text).length > 1;
    if (!fits && isOpenEnded && [words, ...choices.map(({ label }) => label)].every(isKnown)) return asTyped;
    if (!fits)
      throw noSuchValue(
        field.label,
        words,
        choices.map(({ label }) => label),
      );
    // Free text holds one value in several spellings.
    const isOneValue =
      !related && new Set(fits.map(({ label }) => numberIn(label) ?? keyOf(label))).size === 1;
    return fits.length === 1 || isOneValue ? fits : [await this.dialogue.which(words, fits)];
  }

  /** A number, an identifier, or a value that the registry knows a filter to take, needs no look at the records. */
  private async isAsTyped(resource: KnownResource, field: Field, spellings: string[]): Promise<boolean> {
    if (field.type === 'number') return Number.isFinite(Number(spellings[0]));
    if (resource.namedBy?.includes(field.name)) return true;
    const filterable = await this.catalog.portal.filterableFields(resource.key);
    return spellings.length > 1 && filterable.some(({ name }) => name === field.name);
  }

  async record(related: KnownResource, words: string): Promise<Option> {
    const everything = everyRow(related.key);
    const searched = await bySearch(this.catalog.portal, related, everything, words);
    const found =
      searched.length > 0 ? searched : await byIdentifier(this.catalog.portal, related, everything, words);
    if (found.length === 0) throw noSuchRecord([related], words);
    const { row, label } = await oneOf(found, words, this.dialogue);
    return { value: row.id, label };
  }

  private async myOwn(resource: KnownResource, field: Field): Promise<Option[]> {
    const name = (teaching.classOf as Record<string, string>)[field.name] ?? field.name;
    const listed = await this.me();
    const { cells, keys } =
      name in listed.cells ? listed : (await this.catalog.portal.detail(students.key, listed.id)).row;
    const label = String(cells[name] ?? '');
    if (!label)
      throw new Unresolved({
        en: `Your student record does not give your ${field.label}.`,
        zh: `你的学生记录中没有 ${field.label}。`,
      });
    const id = this.catalog.relatedTo(resource, field) && keys[name];
    return id
      ? [{ value: id, label }]
      : this.of(resource, field, keys[name] && /\d/.test(label) ? keys[name] : label);
  }

  private async currentYear(resource: KnownResource, field: Field): Promise<Option[]> {
    const { today } = this.catalog;
    const began = today.month >= firstMonth ? today.year : today.year - 1;
    const years = await this.catalog.choices(resource, field);
    const current = years.filter(({ label }) => Number(/\d{4}/.exec(label)?.[0]) === began);
    const labels = (options: Option[]): string[] => options.map(({ label }) => label);
    if (current.length === 0) throw noSuchValue(field.label, `${began}-${began + 1}`, labels(years));

    const month = today.set({ month: firstMonth }).setLocale('en').monthLong!;
    const name = labels(current).join(', ');
    this.notes.push({
      en: `The current academic year is taken to be ${name}, since a year begins in ${month}.`,
      zh: `学年从 ${firstMonth} 月开始，因此当前学年按 ${name} 计。`,
    });
    return current;
  }
}

/** The registry's own spelling comes first, where it knows the value. */
function spellingsOf(resource: KnownResource, field: Field, words: string): string[] {
  const known = Object.entries(resource.fields[field.name]?.values ?? {})
    .map(([value, others]) => [value, ...others])
    .find((spellings) => spellings.some((spelling) => keyOf(spelling) === keyOf(words)));
  return [...(known ?? []), words];
}

function yesOrNo(field: Field, words: string): Option {
  if (YES.test(words)) return { value: 'true', label: 'Yes' };
  if (NO.test(words)) return { value: 'false', label: 'No' };
  throw noSuchValue(field.label, words, ['Yes', 'No']);
}
