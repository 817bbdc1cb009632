import { BIP_ROLES } from '@app/config';
import { attributeOf, type Catalog, fieldAmong, type KnownResource } from '../catalog.js';
import { bestFits } from '../names.js';
import type { Source, Work } from '../plan.js';
import { noSuchField, noSuchRecord, Unresolved } from '../refusals.js';
import type { Request } from '../request.js';
import { byIdentifier, bySearch, type Found, foundOf, nearest, oneOf, rowsOf } from './records.js';
import type { Sources } from './sources.js';

const { students, faculties, teaching } = BIP_ROLES;

export async function workFor(request: Request, sources: Sources, itemId?: string): Promise<Work> {
  if (itemId !== undefined) return itemWork(request, sources, itemId);
  const { kind, name } = request;
  if (kind === 'details' && name) return namedWork(request, sources, name);

  const resource = sources.resourceOf(kind === 'teachers' ? { resource: teaching.key } : request);
  // A name on any other work is one more condition. For reading it may be anywhere in the text.
  const named = name && kind !== 'read' ? [{ field: resource.namedBy?.[0] ?? 'name', value: name }] : [];
  const source = await sources.resolve({
    resource: resource.key,
    mine: request.mine,
    where: [...(request.where ?? []), ...named],
  });
  const fieldName = async (words: string | null | undefined): Promise<string | undefined> =>
    words ? (await sources.catalog.field(resource, words)).name : undefined;

  if (kind === 'compute' || request.join?.length) {
    const all = [source];
    for (const selection of request.join ?? []) all.push(await sources.resolve(selection));
    return { kind: 'compute', sources: all };
  }
  if (kind === 'teachers') return { kind, source };
  if (kind === 'read') return { kind, source, entity: name || undefined };
  if (kind === 'count') return { kind, source, groupBy: await fieldName(request.group_by) };
  if (kind === 'details') {
    const rows =
      request.mine && resource.key === students.key
        ? [await sources.me()]
        : await rowsOf(sources.catalog.portal, source);
    if (rows.length === 1) return details(request, sources, source, rows[0]!.id);
  }
  // An answer shows the first rows only, and of what is yet to come those should be the soonest.
  const today = sources.catalog.today.toISODate()!;
  const ahead = source.conditions.find(
    (one) => 'from' in one && typeof one.from === 'string' && one.from >= today,
  );
  const field =
    (await fieldName(request.order_by || request.group_by)) ?? (request.limit ? undefined : ahead?.field);
  const order = field ? { field, descending: request.descending ?? false } : undefined;
  return { kind: 'list', source, order, limit: request.limit || undefined };
}

/** The portal shows a record to more users than it lists it for, so the id must be in this user's list. */
async function itemWork(request: Request, sources: Sources, id: string): Promise<Work> {
  const resource = sources.resourceOf(request);
  const { portal } = sources.catalog;
  const list = await sources.resolve({ resource: resource.key, mine: request.mine }, { defaults: false });
  const source: Source = { ...list, conditions: [...list.conditions, { field: 'id', is: [id] }] };
  for (const search of [id, undefined]) {
    if ((await rowsOf(portal, { ...source, search })).length === 0) continue;
    return request.kind === 'read'
      ? { kind: 'read', source: { ...source, search } }
      : details(request, sources, list, id);
  }
  throw new Unresolved({
    en: `${resource.label} lists no record with the id ${id} for you.`,
    zh: `${resource.label} 中没有你可见的、ID 为 ${id} 的记录。`,
  });
}

/** With no resource named, people come first, and then whatever else has names. */
async function namedWork(request: Request, sources: Sources, name: string): Promise<Work> {
  const { catalog } = sources;
  const isPeople = ({ key }: KnownResource): boolean => key === students.key || key === faculties.key;
  const asked = [...(request.fields ?? []), ...(request.where ?? []).map(({ field }) => field)];
  const all = catalog.resources.filter(({ namedBy, owner }) => namedBy && !owner?.length);
  const fitting = all.filter((resource) => asked.every((words) => attributeOf(resource, words)));
  const named = fitting.length > 0 ? fitting : all;
  const rounds = request.resource
    ? [[sources.resourceOf(request)]]
    : [named.filter(isPeople), named.filter((resource) => !isPeople(resource))];

  const searched = new Map<KnownResource, Source>();
  for (const find of [bySearch, byIdentifier])
    for (const resources of rounds) {
      const found: Found[] = [];
      for (const resource of resources) {
        const source = await sources.resolve({ ...request, resource: resource.key });
        searched.set(resource, source);
        const isListed = resource.short && source.conditions.length === 0;
        found.push(
          ...(await (isListed
            ? inDirectory(catalog, resource, name)
            : find(catalog.portal, resource, source, name))),
        );
      }
      if (found.length === 0) continue;
      const { resource, row } = await oneOf(nearest(found), name, sources.dialogue);
      return details(request, sources, searched.get(resource)!, row.id);
    }
  throw noSuchRecord(
    rounds.flat(),
    name,
    [...searched.values()].flatMap(({ wording }) => wording),
  );
}

async function inDirectory(catalog: Catalog, resource: KnownResource, name: string): Promise<Found[]> {
  const ids = bestFits(name, (await catalog.directory(resource.key)) ?? []).map(({ value }) => value);
  if (ids.length === 0) return [];
  const { rows } = await catalog.portal.directory(resource.key);
  return rows.filter(({ id }) => ids.includes(id)).map((row) => foundOf(resource, row, 1));
}

async function details(request: Request, { catalog }: Sources, source: Source, id: string): Promise<Work> {
  if (!request.fields?.length) return { kind: 'details', source, id };
  const resource = catalog.at(source.resource);
  const { fields } = await catalog.portal.detail(resource.key, id);
  const names = request.fields.map((words) => {
    const field = fieldAmong(fields, resource, words);
    if (field) return field.name;
    throw noSuchField(
      resource.label,
      words,
      fields.map(({ label }) => label),
    );
  });
  return { kind: 'details', source, id, fields: names };
}
