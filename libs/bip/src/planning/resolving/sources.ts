import { isDeepStrictEqual } from 'node:util';
import { BIP_ROLES, type Noun } from '@app/config';
import type { Phrase } from '@app/core';
import type { Field, Option, Row } from '../../nova/portal.js';
import { type Catalog, type KnownResource, termOf } from '../catalog.js';
import { everyRow, type Source } from '../plan.js';
import { nothingFits, Unresolved } from '../refusals.js';
import { type Filter, MY_OWN, OWNER, PLACE, type Selection, valuesOf } from '../request.js';
import { keyOf } from '../words.js';
import { Dialogue } from './dialogue.js';
import { findMe, type Identity } from './me.js';
import { dateRange, isComparison, isDate, numberRange, type Worded } from './ranges.js';
import { describe, rowsOf } from './records.js';
import { THIS_YEAR, Values } from './values.js';

const { students, teaching } = BIP_ROLES;
const ONLY_OWN = {
  en: 'The portal may show you only your own records.',
  zh: '门户可能只向你显示你本人的记录。',
};

/** Turns a selection in the user's words into rows to fetch. Nothing in it is dropped: what cannot be placed is `Unresolved`. */
export class Sources {
  /** What was assumed on the way. */
  readonly notes: Phrase[] = [];
  private readonly values: Values;
  private student?: Promise<Row>;

  constructor(
    readonly catalog: Catalog,
    readonly dialogue = new Dialogue(),
    private readonly identity?: Identity,
  ) {
    this.values = new Values(catalog, dialogue, () => this.me(), this.notes);
  }

  me(): Promise<Row> {
    return (this.student ??= findMe(this.catalog, this.dialogue, this.identity));
  }

  resourceOf({ resource }: Selection): KnownResource {
    const known = this.catalog.find(resource ?? '');
    if (!known) throw new Unresolved(nothingFits(this.catalog.resources.map(({ label }) => label)));
    return known;
  }

  async resolve(selection: Selection, { defaults = true } = {}): Promise<Source> {
    const resource = { ...this.resourceOf(selection), ...(!defaults && { defaults: [] }) };
    try {
      return await this.select(resource, selection);
    } catch (error) {
      // A student with no records gets an empty list, which shows no fields to hold the conditions against.
      const everything = { ...everyRow(resource.key), noun: resource.noun };
      const mayBeEmpty = error instanceof Unresolved && selection.mine && resource.owner?.length;
      if (mayBeEmpty && (await this.catalog.portal.count(everything)) === 0) return everything;
      throw error;
    }
  }

  private async select(resource: KnownResource, selection: Selection): Promise<Source> {
    const where = selection.where ?? [];
    const isClass = selection.mine && resource.key === teaching.key;
    const owners = where.filter(({ field }) => field === OWNER && resource.owner);
    const asked: Filter[] = [];
    for (const filter of where) if (!owners.includes(filter)) asked.push(await this.placed(resource, filter));

    const source: Source = { ...everyRow(resource.key), noun: nounOf(resource, where) };
    for (const filter of await this.completed(resource, asked, isClass === true)) {
      const { condition, wording } = await this.condition(resource, filter);
      source.conditions.push(condition);
      source.wording.push(wording);
    }
    if (owners.length > 1 || owners.some(({ op }) => op && op !== 'is')) throw noOwner(resource);
    const names = new Set([...(selection.mine && !isClass ? [MY_OWN] : []), ...owners.flatMap(valuesOf)]);
    if (selection.mine && names.size > 1) throw noOwner(resource);
    if (names.size > 0) return this.ownedBy(resource, source, [...names]);
    if (resource.owner?.length) this.notes.push(ONLY_OWN);
    return source;
  }

  private async placed(resource: KnownResource, filter: Filter): Promise<Filter> {
    if (filter.field !== PLACE || !resource.placeField) return filter;
    for (const name of resource.regionFields ?? []) {
      const field = await this.catalog.findField(resource, name);
      const regions = field ? await this.catalog.choices(resource, field) : [];
      if (regions.some(({ label }) => keyOf(label) === keyOf(String(filter.value))))
        return { ...filter, field: name };
    }
    return { ...filter, field: resource.placeField };
  }

  /** With the registry's terms spelled out, and its defaults added. */
  private async completed(resource: KnownResource, where: Filter[], isClass: boolean): Promise<Filter[]> {
    const plain = where.filter((filter) => !termOf(resource, filter));
    const fields: Field[] = [];
    for (const { field } of plain) fields.push(await this.catalog.field(resource, field));
    const isFree = ({ field }: Filter): boolean => !fields.some(({ name }) => name === field);

    const terms = where.flatMap((filter) => termOf(resource, filter) ?? []);
    this.notes.push(...terms.flatMap(({ note }) => note ?? []));
    const meant = terms.flatMap(({ filters, datesGiveWay }) =>
      filters.filter(({ value }) => !(datesGiveWay && value === 'today' && fields.some(isDate))),
    );
    const myClass = Object.keys(isClass ? teaching.classOf : {}).map((field) => ({ field, value: MY_OWN }));
    if (isClass)
      await this.checkClass(
        resource,
        plain.map((filter, at) => ({ ...filter, field: fields[at]!.name })),
      );
    return [...[...myClass, ...(resource.defaults ?? [])].filter(isFree), ...meant, ...plain];
  }

  /** Who teaches another department or semester this year does not teach me, and the portal has no past semester of mine. */
  private async checkClass(resource: KnownResource, named: Filter[]): Promise<void> {
    if (named.some(({ field, value }) => field === teaching.year && String(value) !== THIS_YEAR)) {
      if (named.some(({ field }) => field === teaching.semester)) return;
      throw new Unresolved({
        en: 'The portal gives only your present semester. For another academic year, name the semester too.',
        zh: '门户只记录你当前的学期。查询其他学年时，请同时说明学期。',
      });
    }
    for (const filter of named.filter(({ field }) => field in teaching.classOf)) {
      const own = await this.condition(resource, { field: filter.field, value: MY_OWN });
      if (!isDeepStrictEqual((await this.condition(resource, filter)).condition, own.condition))
        throw new Unresolved({
          en: `Your class has ${own.wording.en}. For another class, name its department and semester and leave out "me" and "my".`,
          zh: `你所在班级为 ${own.wording.zh}。查询其他班级时，请说明院系和学期，不要用“我”。`,
        });
    }
  }

  private async condition(resource: KnownResource, filter: Filter): Promise<Worded> {
    const field = await this.catalog.field(resource, filter.field);
    if (isDate(field)) return dateRange(field, filter, this.catalog.today);
    if (isComparison(filter))
      return numberRange(
        field,
        filter,
        field.type === 'number' ? [] : await this.catalog.choices(resource, field),
      );

    const isText = ['text', 'long_text'].includes(field.type) && !this.catalog.relatedTo(resource, field);
    const isFreeText = [resource.namedBy?.[0], resource.placeField].includes(field.name);
    if (isText && (filter.op === 'contains' || isFreeText)) return this.containing(resource, field, filter);

    const options: Option[] = [];
    for (const words of valuesOf(filter)) options.push(...(await this.values.of(resource, field, words)));
    const values = options.map(({ value }) => value);
    const labels = [...new Set(options.map(({ label }) => label))];
    return filter.op === 'not'
      ? {
          condition: { field: field.name, isNot: values },
          wording: {
            en: `${field.label}: not ${labels.join(' or ')}`,
            zh: `${field.label}：不是 ${labels.join(' 或 ')}`,
          },
        }
      : {
          condition: { field: field.name, is: values },
          wording: {
            en: `${field.label}: ${labels.join(' or ')}`,
            zh: `${field.label}：${labels.join(' 或 ')}`,
          },
        };
  }

  private async containing({ key }: KnownResource, field: Field, filter: Filter): Promise<Worded> {
    const [words = '', ...more] = valuesOf(filter);
    if (more.length > 0 || filter.op === 'not')
      throw new Unresolved({
        en: `${field.label} is free text, in which I can only look for one phrase.`,
        zh: `${field.label} 是自由文本，只能查找包含某一个词语的记录。`,
      });
    const condition = { field: field.name, contains: words };
    // Words that no record holds were more likely misread than meant. The search is a short cut that may miss.
    const occurs = async (search?: string): Promise<boolean> =>
      (await rowsOf(this.catalog.portal, { resource: key, search, conditions: [condition], wording: [] }))
        .length > 0;
    if (!(await occurs(words)) && !(await occurs()))
      throw new Unresolved({
        en: `No record that the portal shows you has "${words}" in its ${field.label}.`,
        zh: `在门户向你显示的记录中，没有 ${field.label} 包含“${words}”的。`,
      });
    return {
      condition,
      wording: { en: `${field.label} contains "${words}"`, zh: `${field.label} 包含“${words}”` },
    };
  }

  private async ownedBy(resource: KnownResource, source: Source, names: string[]): Promise<Source> {
    const path = await this.pathToStudent(resource);
    const directory = this.catalog.at(students.key);
    const owners: Option[] = [];
    for (const name of names) {
      if (name === MY_OWN) {
        const me = await this.me();
        owners.push({ value: me.id, label: describe(directory, me) });
        continue;
      }
      const owner = await this.values.record(directory, name);
      // Records that are hidden from this user look just like records that do not exist.
      const shown = await rowsOf(this.catalog.portal, narrowed(everyRow(resource.key), path, [owner]));
      if (shown.length === 0)
        throw new Unresolved({
          en: `The portal shows you none for ${owner.label}. ${ONLY_OWN.en}`,
          zh: `门户没有向你显示 ${owner.label} 的此类记录。${ONLY_OWN.zh}`,
        });
      owners.push(owner);
    }
    const who = owners.map(({ label }) => label).join(', ');
    return {
      ...narrowed(source, path, owners),
      wording: [{ en: `Student: ${who}`, zh: `学生：${who}` }, ...source.wording],
    };
  }

  /** A relation to the students is used wherever there is one, and otherwise the registry's way round. */
  private async pathToStudent(resource: KnownResource): Promise<Field[]> {
    if (resource.key === students.key) return [];
    const path: Field[] = [];
    for (const name of [...(resource.owner ?? []), undefined]) {
      const fields = await this.catalog.portal.fields(path.at(-1)?.related ?? resource.key);
      const direct = fields.filter(({ related }) => related === students.key);
      if (direct.length === 1) return [...path, ...direct];
      const step = fields.find((field) => field.name === name && field.related);
      if (!step) break;
      path.push(step);
      if (step.related === students.key) return path;
    }
    throw noOwner(resource);
  }
}

function narrowed(source: Source, [field, ...rest]: Field[], owners: Option[]): Source {
  if (field && rest.length > 0)
    return {
      ...source,
      within: { field: field.name, source: narrowed(everyRow(field.related!), rest, owners) },
    };
  const condition = { field: field?.name ?? 'id', is: owners.map(({ value }) => value) };
  return { ...source, conditions: [condition, ...source.conditions] };
}

function nounOf({ fields, noun }: KnownResource, where: Filter[]): Noun | undefined {
  const [narrower] = where.flatMap(({ field, op, value }) =>
    Object.entries(fields[field]?.nouns ?? {}).filter(
      ([named]) => (op ?? 'is') === 'is' && keyOf(named) === keyOf(String(value)),
    ),
  );
  return narrower?.[1] ?? noun;
}

function noOwner({ label }: KnownResource): Unresolved {
  return new Unresolved({
    en: `I cannot tell which records of ${label} belong to that student.`,
    zh: `无法判断 ${label} 中哪些记录属于该学生。`,
  });
}
