const LEFT_OUT_OF_LISTS = ['Textarea', 'Trix', 'File', 'HasMany'];
export function field(kind, attribute, rest = {}) {
  const name = attribute.replaceAll('_', ' ').replace(/\b\w/g, (letter) => letter.toUpperCase());
  return { kind, attribute, name, detailOnly: LEFT_OUT_OF_LISTS.includes(kind), ...rest };
}
export function fields(kind, ...attributes) {
  return attributes.map((attribute) => field(kind, attribute));
}
export function optionsOf(values) {
  return values.map((value) => ({ label: String(value), value }));
}
export function select(attribute, values, kind = 'Select') {
  return field(kind, attribute, { options: optionsOf(values) });
}
export function labelledSelect(attribute, labels) {
  const options = Object.entries(labels).map(([value, label]) => ({ label, value }));
  return field('Select', attribute, { options, showsLabel: true });
}
export function belongsTo(attribute, related, name) {
  return field('BelongsTo', attribute, { related, ...(name && { name }) });
}
export function computed(name, compute) {
  return field('Text', 'ComputedField', { name, compute });
}
export function selectFilter(attribute, options) {
  const { name } = field('Select', attribute);
  return {
    className: `By${name.replaceAll(' ', '')}`,
    name: `By ${name}`,
    component: 'select-filter',
    options,
    keeps: (row, value) => String(row[attribute]) === String(value),
  };
}
