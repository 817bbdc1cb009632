import { BIP_CHINESE_NAMES, BIP_REGISTRY, type RegisteredResource, type RegisteredTerm } from '@app/config';
import { AppError } from '@app/core';
import { DateTime } from 'luxon';
import type { Field, Option, Portal, Row, Site } from '../nova/portal.js';
import { noSuchField, unknownPath } from './refusals.js';
import type { Filter } from './request.js';
import { keyOf } from './words.js';

export interface KnownResource extends RegisteredResource {
  label: string;
  registered: boolean;
}

export interface Choice extends Option {
  /** Such as a department's code. */
  otherNames?: string[];
}

/** The registry laid over what one user's portal says of itself. It asks the portal for as little as it can. */
export class Catalog {
  readonly resources: KnownResource[];
  /** In the portal's time zone. */
  readonly today: DateTime;

  private constructor(
    readonly portal: Portal,
    readonly site: Site,
    now: number,
  ) {
    this.today = DateTime.fromMillis(now, { zone: site.timeZone }).startOf('day');
    const registered = BIP_REGISTRY.flatMap((entry) => {
      const live = site.resources.find(({ key }) => key === entry.key);
      if (!live && site.resources.length > 0) return [];
      const label = live?.label ?? entry.key;
      return { ...entry, label, words: [...entry.words, label, entry.key], registered: true };
    });
    const discovered = site.resources
      .filter(({ key }) => !registered.some((entry) => entry.key === key))
      .map(({ key, label, singularLabel }) => {
        const words = [label, singularLabel, key];
        return { key, label, description: label, words, fields: {}, registered: false };
      });
    this.resources = [...registered, ...discovered];
  }

  static async of(portal: Portal, now: number): Promise<Catalog> {
    return new Catalog(portal, await portal.site(), now);
  }

  /** By its key or its path. */
  find(path: string): KnownResource | undefined {
    const key = /^\/?(?:nova-api\/)?([^/]+)\/?$/.exec(path.trim())?.[1];
    return this.resources.find((resource) => resource.key === key);
  }

  at(path: string): KnownResource {
    const resource = this.find(path);
    if (!resource) throw unknownPath(this.resources.map(({ key }) => key));
    return resource;
  }

  /** The filters are looked at first, since a count needs them anyway. */
  async findField(resource: KnownResource, words: string): Promise<Field | undefined> {
    return (
      fieldAmong(await this.portal.filterableFields(resource.key), resource, words) ??
      fieldAmong(await this.portal.fields(resource.key), resource, words)
    );
  }

  async field(resource: KnownResource, words: string): Promise<Field> {
    const field = await this.findField(resource, words);
    if (field) return field;
    const labels = (await this.portal.fields(resource.key)).map(({ label }) => label);
    throw noSuchField(resource.label, words, labels);
  }

  /** The resource whose ids a field holds. */
  relatedTo(resource: KnownResource, field: Field): string | undefined {
    return field.related ?? resource.fields[field.name]?.related;
  }

  /** Whether a resource may be read whole for its names. What the registry does not know is taken for a short list. */
  isShort(key: string): boolean {
    const resource = this.find(key);
    return !resource?.registered || resource.short === true;
  }

  /** The records of a short list. Undefined when this user may not read it. */
  async directory(key: string): Promise<Choice[] | undefined> {
    try {
      return (await this.portal.directory(key)).rows.map(choiceOf);
    } catch (error) {
      if (error instanceof AppError && ['forbidden', 'not_found'].includes(error.kind)) return undefined;
      throw error;
    }
  }

  /** What a field can hold: its options, the list that it points to, or else what its records hold. */
  async choices(resource: KnownResource, field: Field): Promise<Choice[]> {
    const related = this.relatedTo(resource, field);
    const offered = field.options?.length ? field.options : related && (await this.directory(related));
    if (offered) return offered;

    const held = new Map<string, string>();
    for (const { cells, keys } of (await this.portal.directory(resource.key)).rows) {
      const label = String(cells[field.name] ?? '');
      if (label) held.set(keys[field.name] ?? label, label);
    }
    return [...held].map(([value, label]) => ({ value, label }));
  }
}

/** The registry's field that these words name. */
export function attributeOf({ fields }: RegisteredResource, words: string): string | undefined {
  const isNamed = (name: string): boolean => keyOf(name) === keyOf(words);
  const names = Object.keys(fields);
  return names.find(isNamed) ?? names.find((name) => fields[name]!.words?.some(isNamed));
}

/** A term comes as a value of the first field that it filters, or from the model as a status. */
export function termOf(
  { terms = [] }: KnownResource,
  { field, op, value }: Filter,
): RegisteredTerm | undefined {
  if ((op && op !== 'is') || [value].flat().length > 1) return undefined;
  return terms.find(
    ({ words, filters }) =>
      ['status', filters[0]!.field].includes(field) &&
      words.some((word) => keyOf(word) === keyOf(String(value))),
  );
}

export function fieldAmong(fields: Field[], resource: KnownResource, words: string): Field | undefined {
  const key = keyOf(words);
  const attribute = attributeOf(resource, words);
  return (
    fields.find(({ name }) => keyOf(name) === key) ??
    fields.find(({ name }) => name === attribute) ??
    fields.find(({ label }) => keyOf(label) === key)
  );
}

function choiceOf({ id, title, cells }: Row): Choice {
  const otherNames = Object.entries(cells)
    .filter(([name, cell]) => /name|code|abbr|short/i.test(name) && typeof cell === 'string')
    .map(([, cell]) => String(cell));
  const inChinese = Object.entries(BIP_CHINESE_NAMES).flatMap(([start, names]) =>
    title.toLowerCase().startsWith(start) ? names : [],
  );
  return { value: id, label: title, otherNames: [...otherNames, ...inChinese] };
}
