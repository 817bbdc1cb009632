import type { Language, Phrase } from '@app/core';
import { Decimal } from 'decimal.js';
import { DateTime } from 'luxon';
import { z } from 'zod';
import type { Directory } from '../tenant/directory.js';
import type { Field, RowType, Source } from '../tenant/template.js';

export interface Reader {
  directory: Directory;
  language: Language;
  timeZone: string;
}

export interface ShownField {
  name: string;
  label: string;
  value: string;
  /** Of an amount: the bare decimal. */
  yuan?: string;
}

type Form = Record<string, unknown>;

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
    dataLinkForm: formSchema.nullish(),
  }),
);

/** In yuan, with at least two decimals. */
export function yuanOf(value: unknown): string | undefined {
  const money = moneySchema.safeParse(value).data;
  const amount = money && new Decimal(money.standard);
  return amount?.toFixed(Math.max(2, amount.decimalPlaces()));
}

/** A form as people read it, with labels and names. Empty fields are left out. */
export async function shownFields(form: Form, known: Field[], reader: Reader): Promise<ShownField[]> {
  const others = Object.keys(form)
    .filter((name) => !known.some((field) => field.name === name))
    .flatMap((name) => guessedField(name, form[name], reader.language) ?? []);
  const shown = await Promise.all(
    [...known, ...others].map(async (field): Promise<ShownField> => {
      const { name, label } = field;
      return { name, label, value: await textOf(form[name], field, reader), yuan: yuanOf(form[name]) };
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
  if (typeof value === 'number') return { ...named, kind: 'date' };
  return { ...named, kind: typeof value === 'boolean' ? 'switch' : 'text' };
}

async function textOf(value: unknown, field: Field, reader: Reader): Promise<string> {
  if (value === undefined || value === null || value === '') return '';
  const range = rangeSchema.safeParse(value).data;
  if (range) return `${dayOf(range.start, reader)} ~ ${dayOf(range.end, reader)}`;
  const selfEvident = moneyText(value) ?? citiesText(value) ?? filesText(value);
  if (selfEvident !== undefined) return selfEvident;

  switch (field.kind) {
    case 'reference':
      return namesOf([value].flat(), field.source, reader);
    case 'lines':
    case 'plan':
      return rowsText(value, field.rowTypes, reader);
    case 'switch':
      return (value === true || value === 'true' ? YES : NO)[reader.language];
    case 'date': {
      const time = timeSchema.safeParse(value).data;
      if (time !== undefined) return dayOf(time, reader);
    }
  }
  return scalar.safeParse(value).data ?? '';
}

/** Empty for the numbers by which the API means "no date". */
export function dayOf(time: number, { timeZone }: Pick<Reader, 'timeZone'>): string {
  return (time !== 0 && DateTime.fromMillis(time, { zone: timeZone }).toISODate()) || '';
}

function moneyText(value: unknown): string | undefined {
  const money = moneySchema.safeParse(value).data;
  if (!money) return undefined;
  const foreign = money.foreign ? ` (${money.foreign} ${money.foreignStrCode} × ${money.rate})` : '';
  return `¥${yuanOf(value)}${foreign}`;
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

async function namesOf(ids: unknown[], source: Source, { directory, language }: Reader): Promise<string> {
  const entries = await Promise.all(
    // A directory that is down must not hide the document, which may just have been made.
    ids.map((id) => directory.byId(source, String(id)).catch(() => undefined)),
  );
  return entries.map((entry) => entry?.label ?? UNLISTED[language]).join(', ');
}

async function rowsText(value: unknown, types: RowType[], reader: Reader): Promise<string> {
  const lines = (rowsSchema.safeParse(value).data ?? []).map(async (row) => {
    const form = row.feeTypeForm ?? row.dataLinkForm ?? {};
    // The keys of a trip's row hold the id of its kind.
    const type = types.find(({ id, fields }) =>
      row.feeTypeId ? id === row.feeTypeId : fields.some(({ name }) => name in form),
    );
    const fields = await shownFields(form, type?.fields ?? [], reader);
    const name = type?.name ?? row.feeType?.name ?? UNLISTED[reader.language];
    return `${name}: ${fields.map(({ label, value }) => `${label} ${value}`).join('; ')}`;
  });
  return (await Promise.all(lines)).join('\n');
}
