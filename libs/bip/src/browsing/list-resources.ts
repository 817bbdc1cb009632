import type { Catalog, KnownResource } from '../planning/catalog.js';
import type { BipResources } from '../query.contract.js';

type Entry = BipResources['resources'][number];

export async function listResources(catalog: Catalog, path?: string): Promise<BipResources> {
  if (path === undefined) return { resources: catalog.resources.map(entryOf) };

  const resource = catalog.at(path);
  const all = await catalog.portal.fields(resource.key);
  const filterable = await catalog.portal.filterableFields(resource.key);
  const fields = all.map((field) => ({
    name: field.name,
    label: field.label,
    type: field.type,
    options: field.options?.map(({ label }) => label),
    related: catalog.relatedTo(resource, field),
    about: resource.fields[field.name]?.about,
    filter: filterable.some(({ name }) => name === field.name),
  }));
  return { resources: [{ ...entryOf(resource), fields }] };
}

function entryOf({ key, label, description, registered, defaults }: KnownResource): Entry {
  return { key, label, description: registered ? description : null, usual_where: defaults };
}
