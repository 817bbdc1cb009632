import { ifRefused } from '../api/failures.js';
import type { LookupsApi } from '../api/lookups.client.js';
import type { Visibility } from '../api/rows.js';
import { lineages } from './lineage.js';
import { LINES, readFields, readTrip, TRIP_PLAN } from './read-fields.js';
import type { RowType, Template } from './template.js';

export interface Published {
  template: Omit<Template, 'stale'>;
  visibility: Visibility;
}

/** The company's active, published requisition templates. A part that its plan lacks leaves a field unsupported. */
export async function readTemplates(api: LookupsApi): Promise<Published[]> {
  const [listed, globalFields] = await Promise.all([
    api.templates(),
    api.globalFields().catch(ifRefused([])),
  ]);
  const active = listed.filter((item) => item.active);
  const specifications = (await api.specifications(active.map(({ id }) => id))).filter(
    ({ state }) => state !== 'DRAFT',
  );

  const dataTypes = new Map(globalFields.map(({ name, dataType }) => [name, dataType.type]));
  const fields = specifications.flatMap(({ form }) => form);
  const [feeTypes, trips] = await Promise.all([
    fields.some(({ valueFrom }) => valueFrom === LINES)
      ? readFeeTypes(api, dataTypes).catch(ifRefused([]))
      : [],
    fields.some(({ name }) => name === TRIP_PLAN) ? api.trips().catch(ifRefused([])) : [],
  ]);
  const surroundings = { dataTypes, feeTypes, trips: trips.filter((trip) => trip.active).flatMap(readTrip) };

  return active.flatMap(({ id, name, visibility }) => {
    const newest = specifications.find((one) => one.id.slice(0, one.id.lastIndexOf(':')) === id);
    if (!newest) return [];
    const template = { id, version: newest.id, name, fields: readFields(newest.form, surroundings) };
    return [{ template, visibility: visibility ?? newest.visibility }];
  });
}

/** A fee type with others under it is only a heading. */
async function readFeeTypes(api: LookupsApi, dataTypes: Map<string, string>): Promise<RowType[]> {
  const all = await api.feeTypes();
  const lineOf = lineages(all);
  const live = all.filter(({ id }) => lineOf(id).every(({ active }) => active));
  const leaves = live.filter(({ id }) => !live.some(({ parentId }) => parentId === id));
  if (leaves.length === 0) return [];

  const forms = await api.feeForms(leaves.map(({ id }) => id));
  return leaves.flatMap(({ id, name }) => {
    const form = forms.find((one) => one.id === id);
    if (!form?.requisitionSpecificationId) return [];
    const isRepeated = leaves.some((other) => other.name === name && other.id !== id);
    const path = lineOf(id).map((type) => type.name);
    return {
      id,
      name: isRepeated ? path.join('/') : name,
      version: form.requisitionSpecificationId,
      fields: readFields(form.requisitionForm, { dataTypes, feeTypes: [], trips: [] }),
    };
  });
}
