import { UTC_OFFSET } from './college/calendar.js';
import { field } from './resources/resource.js';
import { RESOURCES, singularLabel, titleOf } from './resources/resources.js';
const ID = field('ID', 'id', { name: 'ID' });
export function wireRow(site, key, row, view) {
  const shown = RESOURCES[key].fields.filter(({ detailOnly }) => view === 'detail' || !detailOnly);
  const refused = ['Create', 'Update', 'Delete', 'Restore', 'ForceDelete'];
  if (site.profile > 3) refused.push('Replicate', 'Impersonate');
  return {
    id: wireField(site, ID, row),
    title: titleOf(key, row, site.data),
    fields: [ID, ...shown].map((each) => wireField(site, each, row)),
    ...{ actions: [], authorizedToView: true, softDeletes: false, softDeleted: false },
    ...Object.fromEntries(refused.map((action) => [`authorizedTo${action}`, false])),
    ...(site.profile > 3 && { previewHasFields: false }),
  };
}
export function componentOf(kind) {
  if (kind === 'Number') return 'text-field';
  return `${kind.replace(/(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase()}-field`;
}
function wireField(site, each, row) {
  const { kind, attribute, name } = each;
  const value = (each.compute ? each.compute(row) : row[attribute]) ?? null;
  const label = each.showsLabel ? each.options?.find((option) => option.value === value)?.label : undefined;
  const wire = {
    attribute,
    name,
    indexName: name,
    component: componentOf(kind),
    value,
    validationKey: attribute,
    panel: null,
    sortable: kind === 'ID' || kind === 'Date',
    sortableUriKey: attribute,
    nullable: false,
    readonly: false,
    required: false,
    helpText: null,
    textAlign: 'left',
    ...extrasOf(site, each, value),
  };
  if (site.profile === 3) return asNova3(wire, kind, label);
  wire.displayedAs = label ?? (kind === 'Number' && typeof value === 'number' ? String(value) : null);
  wire.usesCustomizedDisplay = label !== undefined;
  wire.uniqueKey = `${attribute}-default-${componentOf(kind)}`;
  if (site.profile === 5) wire.writable = true;
  return wire;
}
function asNova3(wire, kind, label) {
  if (kind === 'Date') wire.component = 'date';
  if (kind === 'DateTime') {
    wire.component = 'date-time';
    if (typeof wire.value === 'string')
      wire.value = wire.value.replace('T', ' ').replace(UTC_OFFSET, '.000000');
  }
  if (label !== undefined) wire.value = label;
  return wire;
}
function extrasOf(site, { kind, attribute, options, asHtml, related }, value) {
  if (options) return { options };
  if (related && kind === 'HasMany') return { resourceName: related, hasManyRelationship: attribute };
  if (related) {
    const parent = site.find(related, value);
    return {
      value: parent ? titleOf(related, parent, site.data) : null,
      belongsToId: value,
      belongsToRelationship: attribute,
      relationshipType: 'belongsTo',
      resourceName: related,
      label: RESOURCES[related].label,
      singularLabel: singularLabel(related),
      viewable: true,
    };
  }
  if (kind === 'Text') return { asHtml: asHtml ?? false, copyable: false };
  if (kind === 'Number') return { type: 'number' };
  if (kind === 'Badge') return { label: value, typeClass: 'bg-sky-100 text-sky-600', icon: null };
  if (kind === 'File') return { previewUrl: null, thumbnailUrl: null, downloadable: true };
  return kind === 'Textarea' || kind === 'Trix' ? { shouldShow: false } : {};
}
