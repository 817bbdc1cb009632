import { everyVersionedId, lineForm, versionedId } from '../company/company.js';
import { CORPORATION } from '../company/people.js';
import { TRIP_TYPES } from '../company/templates.js';
import { refuse, required } from '../wire.js';
const TYPES = ['expense', 'loan', 'requisition', 'payment', 'custom'];
export function templateRoutes({ templates, feeTypes }) {
  const ofType = (query) => {
    const wanted = required(query, 'type');
    return TYPES.includes(wanted)
      ? templates.filter(({ type }) => type === wanted)
      : refuse(412, 'type参数不合法');
  };
  const unknown = (what) => refuse(412, `查询的${what}不存在, 请输入有效的查询条件`);
  return {
    templates: {
      at: 'GET /v1/specifications/latestByType',
      answer: ({ query }) => ({
        items: ofType(query).map(({ id, name, active, visibility }) => ({ id, name, active, visibility })),
      }),
    },
    allTemplates: {
      at: 'GET /v2/specifications',
      answer: () => ({
        items: templates.filter(({ active }) => active).map(({ id, name, type }) => ({ id, name, type })),
      }),
    },
    template: {
      at: 'GET /v2/specifications/byIds/[*]',
      answer: ({ id: ids }) => {
        const found = templates.filter(({ id, active }) => active && ids.split(',').includes(id));
        return found.length ? { items: found.map(detailOf) } : unknown('模板');
      },
    },
    templateVersions: {
      at: 'GET /v1/specifications/versionedByType',
      answer: ({ query }) => ({ items: ofType(query).flatMap(versionsOf) }),
    },
    templateVersion: {
      at: 'GET /v1/specifications/$*',
      answer: ({ id }) => ({
        value: templates.flatMap(versionsOf).find((each) => each.id === id) ?? unknown('模板'),
      }),
    },
    globalFields: {
      at: 'GET /v1.1/property',
      answer: ({ query }) => {
        const type = required(query, 'type');
        if (/^(datalink|dimension|staff|department)\.form$/.test(type)) return { items: [] };
        if (type !== 'flow.FlowForm') refuse(412, 'type参数不合法');
        // The field that was edited last speaks for its name.
        const forms = [...templates, ...feeTypes].sort((one, other) => one.version - other.version);
        const byName = new Map(forms.flatMap(({ fields }) => fields).map((field) => [field.name, field]));
        return { items: [...byName.values()].map(globalField) };
      },
    },
    tripTypes: {
      at: 'GET /v2/specifications/byTravelTemplate',
      answer: () => ({ items: TRIP_TYPES.map(tripTemplate) }),
    },
    feeTypes: {
      at: 'GET /v1/feeTypes',
      answer: () => ({ items: feeTypes.map(({ fields, version, ...feeType }) => feeType) }),
    },
    feeTypeForms: {
      at: 'POST /v2/specifications/feeType/byIdsAndCodes',
      answer: ({ body }) => {
        const [ids, codes] = [[body.ids].flat(), [body.codes].flat()];
        const items = feeTypes
          .filter(({ id, code, active }) => active && (ids.includes(id) || codes.includes(code)))
          .map((feeType) => ({
            id: feeType.id,
            name: feeType.name,
            code: feeType.code,
            expenseSpecificationId: versionedId(lineForm(feeType, 'expense')),
            requisitionSpecificationId: versionedId(lineForm(feeType, 'requisition')),
            expenseForm: formOf(feeType.fields),
            requisitionForm: formOf(feeType.fields),
          }));
        return items.length ? { items } : unknown('费用类型');
      },
    },
  };
}
function formOf(fields) {
  return fields.map(({ name, multiple, formula, ...shown }) => ({ [name]: shown }));
}
function detailOf(template) {
  const { name, state, type, visibility, fields } = template;
  const id = versionedId(template);
  return { id, corporationId: CORPORATION, name, state, flowType: type, visibility, form: formOf(fields) };
}
function versionsOf(template) {
  const { id: originalId, name, active } = template;
  return everyVersionedId(template).map((id) => ({ id, name, originalId, active }));
}
function globalField(field) {
  const { name, label, valueFrom } = field;
  return {
    name,
    label,
    active: true,
    canAsDimension: Boolean(valueFrom),
    ability: '',
    dataType: dataTypeOf(field),
  };
}
function dataTypeOf({ type, valueFrom, multiple }) {
  if (valueFrom === 'attachment') return { type: 'list', elemType: { type: 'attachment' } };
  if (valueFrom) {
    const reference = { type: 'ref', entity: valueFrom };
    return multiple || valueFrom === 'flow.FeeType' ? { type: 'list', elemType: reference } : reference;
  }
  if (type === 'number') return { type, scale: 2, unit: '' };
  return { type: { textarea: 'text', switcher: 'boolean' }[type] ?? type };
}
function tripTemplate({ id, name, fields }) {
  const fixed = (field, value) => ({
    field,
    type: 'String',
    defaultValue: { type: 'fixed', value },
  });
  const components = fields.map(({ name: field, type }) =>
    type === 'date' ? { field, type: 'long' } : { field, type: 'city', multiple: true },
  );
  return {
    corporationId: CORPORATION,
    version: '2.0',
    name,
    entityId: `${id}Entity`,
    active: true,
    components: [
      fixed('dataLinkId', null),
      fixed('dataLinkTemplateId', id),
      { field: 'dataLinkForm', type: 'components', components },
    ],
  };
}
