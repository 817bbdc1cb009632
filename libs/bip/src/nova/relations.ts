import { BIP_REGISTRY } from '@app/config';
import type { Field, Site } from './portal.js';

/** Fills in where a field points, if its list does not say: by the registry, or for a relation by its name. */
export function withRelated(site: Site, resource: string, field: Field): Field {
  if (field.related) return field;
  const stem = field.name.replaceAll('_', '-');
  const named = [...site.resources, ...BIP_REGISTRY].find(({ key }) => key === stem || key === `${stem}s`);
  const related =
    BIP_REGISTRY.find(({ key }) => key === resource)?.fields[field.name]?.related ??
    (field.type === 'relation' ? named?.key : undefined);
  return related ? { ...field, related } : field;
}
