import { BIP_ROLES } from '@app/config';
import type { Field } from '../../nova/portal.js';
import { attributeOf, type Catalog, type Choice, type KnownResource } from '../catalog.js';
import { namesOf } from '../names.js';
import { isDate } from '../resolving/ranges.js';
import { keyOf, wordsOf } from '../words.js';
import { type Cue, CUES, NUMBER_WORDS, THIS_TERM } from './cues.js';

const { departments, faculties, teaching } = BIP_ROLES;
const TOPICAL = ['resource', 'teachers', 'teach', 'field', 'value'];

export type Meaning =
  | { kind: Cue | 'resource' | 'teachers' | 'period' | 'unknown' }
  | { kind: 'number'; value: string }
  | { kind: 'field'; field: string }
  /** With no `value`, the resolver is handed the user's own words. */
  | { kind: 'value'; field: string; value?: string; isTerm?: boolean };

/** How much the portal is asked for its words: nothing, its departments, or its fields and short lists too. */
export type Depth = 'registry' | 'departments' | 'portal';

/** What words mean in a question about one resource. The first meaning given to a word stands. */
export class Lexicon {
  readonly meanings = new Map<string, Meaning>();
  /** Short forms that are common words too, such as IT and ME. */
  readonly inCapitals = new Map<string, Meaning>();
  readonly dateFields: string[] = [];
  /** The words that a typo may be taken for. */
  readonly spellings = new Set<string>();
  /** The keys of phrases that begin with a small word, so that "in active" is not read as "inactive". */
  readonly openings = new Set<string>();

  constructor() {
    for (const [kind, phrases] of Object.entries(CUES))
      this.add(phrases.split(/,\s+/), { kind: kind as Cue });
    for (const words of NUMBER_WORDS)
      words.forEach((word, index) => this.add([word], { kind: 'number', value: String(index + 1) }));
  }

  static async of(resource: KnownResource, catalog: Catalog, depth: Depth): Promise<Lexicon> {
    const lexicon = new Lexicon();
    lexicon.addRegistry(resource, catalog);
    const department = attributeOf(resource, 'department');
    if (depth !== 'registry' && department && catalog.find(departments.key))
      lexicon.addNames(department, (await catalog.directory(departments.key)) ?? []);
    if (depth === 'portal')
      for (const field of await catalog.portal.fields(resource.key))
        await lexicon.addField(resource, field, catalog);
    return lexicon;
  }

  add(phrases: string[], meaning: Meaning): void {
    for (const phrase of phrases) {
      const key = keyOf(phrase) || phrase;
      if (!this.meanings.has(key)) this.meanings.set(key, meaning);
      this.openings.add(`${wordsOf(phrase)[0]} ${key}`);
      if (TOPICAL.includes(meaning.kind)) this.addSpellings(phrase);
    }
  }

  private addFields({ fields }: KnownResource): void {
    for (const [field, { words = [] }] of Object.entries(fields))
      this.add([field, ...words], { kind: 'field', field });
  }

  private addRegistry(resource: KnownResource, catalog: Catalog): void {
    this.add(resource.words, { kind: 'resource' });
    if (resource.key === teaching.key)
      this.add(catalog.find(faculties.key)?.words ?? [], { kind: 'teachers' });
    for (const { words, filters } of resource.terms ?? [])
      this.add(words, { kind: 'value', field: filters[0]!.field, value: words[0], isTerm: true });
    for (const [field, { values = {} }] of Object.entries(resource.fields))
      for (const [value, words] of Object.entries(values))
        this.add([value, ...words], { kind: 'value', field, value });
    if (resource.key === teaching.key) this.add(THIS_TERM.split(', '), { kind: 'now' });
    this.addFields(resource);
    this.add(resource.owner ? (resource.hints ?? []) : [], { kind: 'resource' });
    this.dateFields.push(...Object.keys(resource.fields).filter((name) => name.endsWith('_date')));
  }

  private async addField(resource: KnownResource, field: Field, catalog: Catalog): Promise<void> {
    const { name, label, options = [], related } = field;
    if (isDate(field)) this.dateFields.push(name);
    this.add(
      [name, label],
      field.type === 'boolean'
        ? { kind: 'value', field: name, value: 'yes' }
        : { kind: 'field', field: name },
    );
    const isListed = related && catalog.isShort(related) && !resource.owner?.includes(name);
    for (const choice of isListed ? ((await catalog.directory(related)) ?? []) : options) {
      // "Yes" and "5" say nothing of their field.
      if (!/^(?:yes|no|[\d\W]*|.)$/i.test(choice.label) || /\p{Script=Han}/u.test(choice.label))
        this.add([choice.label], { kind: 'value', field: name, value: choice.label });
    }
  }

  private addSpellings(phrase: string): void {
    for (const word of [phrase, ...wordsOf(phrase)]) this.spellings.add(keyOf(word));
  }

  private addNames(field: string, choices: Choice[]): void {
    for (const { label } of choices) this.addSpellings(label);
    for (const key of choices.flatMap((choice) => namesOf(choice).flat()))
      if (!this.meanings.has(key)) this.meanings.set(key, { kind: 'value', field });
      else if (key.length <= 3) this.inCapitals.set(key, { kind: 'value', field });
  }
}
