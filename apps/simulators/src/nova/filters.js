import { UTC_OFFSET } from './college/calendar.js';
import { RESOURCES } from './resources/resources.js';
import { componentOf } from './wire-fields.js';
/** How each kind of range reads a value or one of its ends. NaN is an open end. */
const SCALES = {
  Number: (value) => Number.parseFloat(value),
  Date: (value) => Date.parse(value.slice(0, 10)),
  DateTime: (value) => {
    const time = value.length === 10 ? `${value}T00:00:00` : value.replace(' ', 'T');
    return Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(time) ? time : time + UTC_OFFSET);
  },
};
export function filtersOf(key, profile) {
  const { fields, filterable = [], classFilters = [], nova3Filters = [] } = RESOURCES[key];
  if (profile === 3) return [...nova3Filters, ...classFilters].map((filter) => fromClass(filter, profile));
  return [
    ...filterable
      .flatMap((name) => fields.filter(({ attribute }) => attribute === name))
      .map((field) => fromField(field, profile)),
    ...classFilters.map((filter) => fromClass(filter, profile)),
  ];
}
/** Whatever cannot be understood filters nothing, and brings no error. */
export function applyFilters(rows, key, profile, encoded) {
  const offered = filtersOf(key, profile);
  return decode(encoded).reduce((kept, entry) => {
    const [name, value] = profile === 3 ? [entry.class, entry.value] : (Object.entries(entry)[0] ?? []);
    const filter = offered.find(({ offer }) => offer.class === name);
    const isBlank = [value].flat().every((part) => part === '' || part === null || part === undefined);
    return filter && !isBlank ? kept.filter((row) => filter.keeps(row, value)) : kept;
  }, rows);
}
function decode(encoded) {
  if (!/^[A-Za-z\d+/]*={0,2}$/.test(encoded)) return [];
  try {
    // Latin-1, so that text which was not escaped as Nova's own pages do matches nothing.
    const entries = JSON.parse(Buffer.from(encoded, 'base64').toString('latin1'));
    return Array.isArray(entries) ? entries.map((entry) => Object(entry)) : [];
  } catch {
    return [];
  }
}
function fromClass({ className, name, component, options = [], keeps }, profile) {
  return {
    offer: {
      class: `App\\Nova\\Filters\\${className}`,
      name,
      component,
      options: profile === 3 ? options.map(({ label, value }) => ({ name: label, value })) : options,
      currentValue: '',
    },
    keeps,
  };
}
function fromField({ kind, attribute, name, options, related }, profile) {
  const scale = SCALES[kind];
  const own = related
    ? {
        class: `resource:${related}:${attribute}`,
        component: profile === 5 ? 'filter-belongs-to-field' : 'filter-eloquent-field',
        field: { resourceName: related, label: RESOURCES[related].label, searchable: false },
      }
    : {
        class: `${kind}:${attribute}`,
        component: `filter-${kind === 'Number' ? 'number-field' : componentOf(kind)}`,
        field: { attribute, name, options },
      };
  return {
    offer: { ...own, name, options: [], currentValue: scale ? [null, null] : '' },
    keeps: (row, value) => {
      if (!scale) return String(row[attribute]).toLowerCase() === String(value).toLowerCase();
      const [low = NaN, high = NaN] = Array.isArray(value) ? value.map((end) => scale(String(end))) : [];
      if (kind === 'Number' && !low && !high) return true;
      const at = scale(String(row[attribute]));
      return !(at < low || at > high);
    },
  };
}
