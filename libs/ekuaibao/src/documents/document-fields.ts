import type { Language, Phrase } from '@app/core';
import { Decimal } from 'decimal.js';
import { DateTime } from 'luxon';
import { z } from 'zod';
import { grouped } from '../draft/values/show.js';
import type { Entry } from '../tenant/directory.js';
import type { Field, RowType, Source } from '../tenant/template.js';

export interface Reader {
  entryOf: (source: Source, id: string) => Promise<Entry | undefined>;
  language: Language;
  timeZone: string;
}

export interface ShownField {
  name: string;
  label: string;
  value: string;
  /** An amount in yuan or a number, bare and with a decimal point. */
  decimal?: string;
}

type Form = Record<string, unknown>;

/** In 1973. A smaller number is no date. */
const LEAST_TIME_MS = 1e11;

const UNLISTED: Phrase = { en: '(name not available)', zh: '（名称不可用）' };
const YES: Phrase = { en: 'Yes', zh: '是' };
const NO: Phrase = { en: 'No', zh: '否' };

/** The API's own fields, for a document whose template is gone or is no requisition's. */
const SYSTEM_LABELS: Record<string, Phrase> = {
  title: { en: 'Title', zh: '标题' },
  description: { en: 'Description', zh: '描述' },
  requisitionDate: { en: 'Date', zh: '申请日期' },
  requisitionMoney: { en: 'Amount', zh: '申请金额' },
  expenseDate: { en: 'Date', zh: '报销日期' },
  expenseMoney: { en: 'Amount', zh: '报销金额' },
  loanMoney: { en: 'Amount', zh: '借款金额' },
  expenseDepartment: { en: 'Department', zh: '费用部门' },
  details: { en: 'Expense lines', zh: '费用明细' },
  amount: { en: 'Amount', zh: '金额' },
};

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const decimal = scalar.pipe(z.string().regex(/^-?\d+(\.\d+)?$/));
const moneySchema = z.object({
  standard: decimal,
  foreign: decimal.nullish().catch(null),
  foreignStrCode: z.string().nullish(),
  rate: scalar.nullish(),
});
const timeSchema = decimal.transform(Number);
const rangeSchema = z.object({ start: timeSchema, end: timeSchema });
const citiesSchema = z.array(z.object({ label: z.string() }));
const filesSchema = z.array(z.object({ fileName: z.string() }));
const formSchema = z.record(z.string(), z.unknown());
const rowsSchema = z.array(
  z.object({
    feeTypeId: z.string().nullish(),
    feeType: z.object({ name: z.string() }).nullish(),
    feeTypeForm: formSchema.nullish(),
    dataLinkTemplateId: z.string().nullish(),
    dataLinkForm: formSchema.nullish(),
  }),
);

/** In yuan, with at least two decimals. */
export function yuanOf(value: unknown): string | undefined {
  const money = moneySchema.safeParse(value).data;
  return money && withPlaces(money.standard, 2);
}

function withPlaces(digits: string, least: number): string {
  const number = new Decimal(digits);
  return number.toFixed(Math.max(least, number.decimalPlaces()));
}

/** A form as people read it, with labels and names. Empty fields are left out. */
export async function shownFields(form: Form, known: Field[], reader: Reader): Promise<ShownField[]> {
  const others = Object.keys(form)
    .filter((name) => !known.some((field) => field.name === name))
    .flatMap((name) => guessedField(name, form[name], reader.language) ?? []);
  const shown = await Promise.all(
    [...known, ...others].map(async (field): Promise<ShownField> => {
      const { name, label } = field;
      const value = await textOf(form[name], field, reader);
      const number = field.kind === 'number' ? decimal.safeParse(value).data : undefined;
      return { name, label, value, decimal: number ? withPlaces(number, 1) : yuanOf(form[name]) };
    }),
  );
  return shown.filter(({ value }) => value !== '');
}

/** A field that no template describes any more is told by its value's shape. Bookkeeping keys are no fields. */
function guessedField(name: string, value: unknown, language: Language): Field | undefined {
  const label = name.startsWith('u_') ? name.slice(2) : SYSTEM_LABELS[name]?.[language];
  if (!label) return undefined;
  const named = { name, label, required: false };
  if (name === 'expenseDepartment') {
    return { ...named, kind: 'reference', source: { of: 'department' }, multiple: false };
  }
  if (name === 'details') return { ...named, kind: 'lines', rowTypes: [] };
  if (typeof value === 'number' && (value === 0 || value > LEAST_TIME_MS)) return { ...named, kind: 'date' };
  return { ...named, kind: typeof value === 'boolean' ? 'switch' : 'text' };
}

async function textOf(value: unknown, field: Field, reader: Reader): Promise<string> {
  if (value === undefined || value === null || value === '') return '';
  const range = rangeSchema.safeParse(value).data;
  if (range) return [...new Set([dayOf(range.start, reader), dayOf(range.end, reader)])].join(' ~ ');
  const selfEvident = moneyText(value) ?? citiesText(value) ?? filesText(value);
  if (selfEvident !== undefined) return selfEvident;

  if (field.kind === 'reference') return namesOf([value].flat(), field.source, reader);
  if ('rowTypes' in field) return rowsText(value, field.rowTypes, reader);
  if (field.kind === 'switch') return (value === true || value === 'true' ? YES : NO)[reader.language];
  const time = field.kind === 'date' ? timeSchema.safeParse(value).data : undefined;
  return time === undefined ? (scalar.safeParse(value).data ?? '') : dayOf(time, reader);
}

/** Empty for the numbers by which the API means "no date". */
export function dayOf(time: number, { timeZone }: Pick<Reader, 'timeZone'>): string {
  return (time !== 0 && DateTime.fromMillis(time, { zone: timeZone }).toISODate()) || '';
}

function moneyText(value: unknown): string | undefined {
  const money = moneySchema.safeParse(value).data;
  if (!money) return undefined;
  const foreign = money.foreign ? ` (${money.foreign} ${money.foreignStrCode} × ${money.rate})` : '';
  return `¥${grouped(withPlaces(money.standard, 2))}${foreign}`;
}

function citiesText(value: unknown): string | undefined {
  if (typeof value !== 'string' || !value.startsWith('[{')) return undefined;
  try {
    const cities = citiesSchema.parse(JSON.parse(value));
    return cities.map(({ label }) => label).join(', ');
  } catch {
    return undefined;
  }
}

function filesText(value: unknown): string | undefined {
  const files = filesSchema.safeParse(value).data;
  return files?.map(({ fileName }) => fileName).join(', ');
}

async function namesOf(ids: unknown[], source: Source, { entryOf, language }: Reader): Promise<string> {
  const entries = await Promise.all(
    // A directory that is down must not hide the document, which may just have been made.
    ids.map((id) => entryOf(source, String(id)).catch(() => undefined)),
  );
  return entries.map((entry) => entry?.label ?? UNLISTED[language]).join(', ');
}

async function rowsText(value: unknown, types: RowType[], reader: Reader): Promise<string> {
  const lines = (rowsSchema.safeParse(value).data ?? []).map(async (row) => {
    const form = row.feeTypeForm ?? row.dataLinkForm ?? {};
    const type = types.find(({ id, version }) => id === row.feeTypeId || version === row.dataLinkTemplateId);
    // Kinds of trips may share their fields, so a row that names no kind is shown without one.
    const known = type?.fields ?? [
      ...new Map(types.flatMap(({ fields }) => fields).map((field) => [field.name, field])).values(),
    ];
    const fields = await shownFields(form, known, reader);
    const values = fields.map(({ label, value }) => `${label} ${value}`).join('; ');
    const name = type?.name ?? row.feeType?.name;
    return name ? `${name}: ${values}` : values;
  });
  return (await Promise.all(lines)).join('\n');
}
