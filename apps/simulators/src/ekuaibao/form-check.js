import { Decimal } from 'decimal.js';
import { z } from 'zod';
import { cityLabel, everyCity } from './company/cities.js';
import { everyVersionedId, lineForm, versionedId } from './company/company.js';
import { archiveId, ENUM_CODES } from './company/records.js';
import { TRIP_NAME, TRIP_SOURCE, TRIP_TYPES } from './company/templates.js';
import { amountOf, checkMoney, decimalText, yuan } from './money.js';
import { refuse } from './wire.js';
const object = z.record(z.string(), z.unknown());
// The lower bound catches a time that is given in seconds.
const epochMs = z.number().int().min(1e11).max(1e14);
const dateRange = z.strictObject({ start: epochMs, end: epochMs }).refine(({ start, end }) => start <= end);
const cities = z.array(z.strictObject({ key: z.string(), label: z.string() })).min(1);
const attachments = z.array(z.strictObject({ key: z.string(), fileId: z.string(), fileName: z.string() }));
const lines = z.array(
  z.strictObject({ feeTypeId: z.string(), specificationId: z.string(), feeTypeForm: object }),
);
const trips = z.array(
  z.strictObject({ dataLinkId: z.null(), dataLinkTemplateId: z.string(), dataLinkForm: object }),
);
const invoice = z.looseObject({ type: z.enum(['noWrite', 'noExist', 'wait', 'exist', 'unify']) });
const apportions = z
  .array(z.looseObject({ apportionForm: z.looseObject({ apportionPercent: decimalText }) }))
  .refine((rows) => Decimal.sum(0, ...rows.map((row) => row.apportionForm.apportionPercent)).eq(100));
const isEmpty = (value) =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);
/**
 * Checks one document's values. Where the vendor does not say what happens to a bad value, it is refused with 400,
 * in words of our own.
 */
export class FormCheck {
  constructor(company, template, submitter) {
    this.company = company;
    this.template = template;
    this.submitter = submitter;
  }
  /** Returns the form with its computed values. */
  run(form, { isDraft }) {
    const fields = this.template.fields.map((field) =>
      isDraft && field.name === 'payeeId' ? { ...field, optional: true } : field,
    );
    this.checkForm(form, fields);
    const computed = fields
      .filter(({ formula }) => formula)
      .map((field) => [field.name, this.compute(field, form)]);
    return { ...form, ...Object.fromEntries(computed) };
  }
  checkForm(form, fields) {
    const unknown = Object.keys(form).find((key) => !fields.some(({ name }) => name === key));
    if (unknown) refuse(400, `'${unknown}'字段不在单据模板中`);
    for (const field of fields) {
      const value = form[field.name];
      if (!isEmpty(value)) this.checkValue(value, field);
      else if (!field.optional && !field.formula) {
        refuse(400, `'${field.name}'字段[${field.label}]字段为必填，值不能为空`);
      }
    }
  }
  checkValue(value, field) {
    const { type, label, minLength = 0, maxLength = Infinity } = field;
    if (type === 'money') return checkMoney(value, field, this.company.currencies);
    if (type === 'select') return this.checkSelect(value, field);
    if (type === 'text' || type === 'textarea') {
      const { length } = shaped(z.string(), value, field);
      if (length < minLength || length > maxLength) refuse(400, `'${label}'字段长度不符合要求`);
      return;
    }
    const shapes = {
      number: decimalText,
      switcher: z.boolean(),
      date: epochMs,
      dateRange,
      invoice,
      apportions,
    };
    shaped(shapes[type] ?? z.never(), value, field);
  }
  checkSelect(value, field) {
    const { valueFrom = '' } = field;
    switch (valueFrom) {
      case 'basedata.city':
        return this.checkCities(value, field);
      case 'attachment':
        return this.checkAttachments(value, field);
      case 'flow.FeeType':
        return this.checkLines(value, field);
      case TRIP_SOURCE:
        return this.checkTrips(value, field);
    }
    if (field.multiple && !Array.isArray(value)) refuse(400, `'${field.label}'类型应当是Array`);
    if (!field.multiple && typeof value !== 'string') {
      refuse(400, `'${field.label}'字段参数类型错误，非'array'类型`);
    }
    const usable = this.usableIds(valueFrom);
    if (![value].flat().every((id) => usable.includes(id))) unusable(field);
  }
  usableIds(source) {
    const { company, submitter } = this;
    const live = (rows) => rows.filter(({ active }) => active).map(({ id }) => id);
    const [, kind = source, name = ''] = /^(\w+\.\w+)\.(.+)$/.exec(source) ?? [];
    switch (kind) {
      case 'organization.Staff':
        return live(company.staff);
      case 'organization.Department':
        return live(company.departments);
      case 'pay.PayeeInfo':
        return live(company.payees.filter(({ visibility }) => company.sees(submitter, visibility)));
      case 'basedata.Enum':
        return ENUM_CODES[name] ?? [];
      case 'basedata.Dimension':
        return live(
          company.archiveItems.filter(
            (item) => item.dimensionId === archiveId(name) && company.sees(submitter, item.visibility),
          ),
        );
      case 'datalink.DataLinkEntity':
        return live(company.businessObjects.filter(({ entityId }) => entityId === name));
      default:
        return [];
    }
  }
  checkCities(value, field) {
    const known = everyCity(this.company.cities);
    for (const { key, label } of shaped(cities, parsedJson(shaped(z.string(), value, field)), field)) {
      if (!known.some((city) => city.id === key && cityLabel(city) === label)) unusable(field);
    }
  }
  checkAttachments(value, field) {
    for (const { key, fileId } of shaped(attachments, value, field)) {
      if (!this.company.attachments.some((file) => file.key === key && file.fileId === fileId))
        unusable(field);
    }
  }
  checkLines(value, field) {
    const { type } = this.template;
    for (const { feeTypeId, specificationId, feeTypeForm } of shaped(lines, value, field)) {
      const feeType =
        this.company.feeTypes.find(({ id, active }) => active && id === feeTypeId) ?? unusable(field);
      const form = lineForm(feeType, type);
      const otherKind = lineForm(feeType, type === 'expense' ? 'requisition' : 'expense');
      if (everyVersionedId(otherKind).includes(specificationId)) notSaved('不支持明细变更模版类型');
      if (!everyVersionedId(form).includes(specificationId)) notSaved('明细模板不存在');
      if (versionedId(form) !== specificationId) notSaved('明细模板已删除');
      this.checkForm(feeTypeForm, form.fields);
    }
  }
  checkTrips(value, field) {
    for (const { dataLinkTemplateId, dataLinkForm } of shaped(trips, value, field)) {
      const { fields } = TRIP_TYPES.find(({ id }) => id === dataLinkTemplateId) ?? unusable(field);
      this.checkForm(dataLinkForm, [TRIP_NAME, ...fields]);
    }
  }
  compute(field, form) {
    const sent = form[field.name];
    const result = Array.isArray(field.formula)
      ? field.formula.reduce((product, name) => product.times(amountOf(form[name] ?? '0')), new Decimal(1))
      : Decimal.sum(0, ...lines.parse(form.details ?? []).map((line) => amountOf(line.feeTypeForm.amount)));
    if (!isEmpty(sent)) {
      const agrees = amountOf(sent).eq(result.toDecimalPlaces(2));
      return agrees ? sent : refuse(412, `单据字段【${field.label}】计算不正确，请检查`);
    }
    if (field.formula === 'sum' && !field.optional) {
      refuse(
        400,
        'Character f is neither a decimal digit number, decimal point, nor "e" notation exponential mark.',
      );
    }
    return field.type === 'money' ? yuan(result) : result.toFixed();
  }
}
export function notSaved(cause) {
  refuse(400, `openapi单据数据保存，${cause}`);
}
function unusable({ label }) {
  refuse(400, `'${label}'字段的值不存在或已停用`);
}
function shaped(schema, value, { label }) {
  const parsed = schema.safeParse(value);
  return parsed.success ? parsed.data : refuse(400, `'${label}'字段参数格式错误`);
}
function parsedJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
