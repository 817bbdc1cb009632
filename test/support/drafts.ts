import { checkedReply } from '@app/elicitation';
import {
  applyAnswers,
  applyEdits,
  confirmationForm,
  type Draft,
  type DraftContext,
  prepareDraft,
  questionForm,
  wireForm,
} from '@app/ekuaibao/draft/index.js';
import type { Mapping, Said } from '@app/ekuaibao/mapping/mapping.js';
import type { Directory, Entry } from '@app/ekuaibao/tenant/directory.js';
import type { Field, Source, Template } from '@app/ekuaibao/tenant/template.js';

const entry = (id: string, label: string): Entry => ({
  id,
  label,
  name: label.split('/').at(-1)!,
  otherNames: [],
});

const ENTRIES: Partial<Record<Source['of'], Entry[]>> = {
  department: [
    entry('d1', '销售部'),
    entry('d2', '采购部'),
    entry('d3', '华东/市场部'),
    entry('d4', '华南/市场部'),
  ],
  archive: [entry('p1', '星河一期'), entry('p2', '星河二期'), entry('p3', '灯塔')],
  staff: [entry('s1', '李娜'), entry('s2', '销售部/张伟'), entry('s3', '采购部/张伟'), entry('s4', '王芳')],
  city: [entry('1', '安徽省/合肥'), entry('2', '江苏省/南京')],
};

/** Only projects are few enough to list. */
export const directory: Directory = {
  match(source, words) {
    const candidates = ENTRIES[source.of]!.filter(({ label }) => label.includes(words));
    const exact = candidates.filter(({ name, label }) => name === words || label === words);
    return Promise.resolve({ entry: exact.length === 1 ? exact[0] : undefined, candidates });
  },
  mentions: () => Promise.resolve([]),
  byId: (source, id) => Promise.resolve(ENTRIES[source.of]!.find((each) => each.id === id)),
  all: (source) => Promise.resolve(source.of === 'archive' ? ENTRIES.archive : undefined),
  currency: (code) =>
    Promise.resolve(
      code === 'USD'
        ? { code, numericCode: '840', symbol: '$', unit: '美元', scale: 2, rate: '7.125' }
        : undefined,
    ),
};

/** It is Wednesday 18 March in Shanghai, and still the 17th in UTC. */
export const context: DraftContext = {
  directory,
  employee: { id: 's1', name: '李娜', departmentId: 'd1', departmentIds: ['d1'] },
  now: Date.parse('2026-03-18T01:00:00+08:00'),
  timeZone: 'Asia/Shanghai',
};

export function field(name: string, label: string, rest: object, required = false) {
  return { name, label, required, ...rest } as Field;
}

export function reference(of: Source['of'], multiple = false) {
  return { kind: 'reference', source: { of, ...(of === 'archive' && { name: '项目' }) }, multiple };
}

export function template(...fields: Field[]): Template {
  return { id: 'trip', version: 'trip:1', name: '出差申请', fields, stale: false };
}

export const TRIP = template(
  field('title', '标题', { kind: 'text', maxLength: 14 }, true),
  field('requisitionDate', '申请日期', { kind: 'date' }, true),
  field('requisitionMoney', '申请金额', { kind: 'money', min: '0.01', max: '50000.00' }, true),
  field('expenseDepartment', '费用部门', reference('department'), true),
  field('u_dates', '起止日期', { kind: 'dateRange' }),
  field('u_project', '项目', reference('archive')),
  field('u_city', '目的地', reference('city')),
  field('u_with', '同行人', reference('staff', true)),
  field('u_urgent', '加急', { kind: 'switch' }),
);

/** `TRIP` with more fields, or with others in the place of those that have their names. */
export function tripWith(...fields: Field[]) {
  return template(...new Map([...TRIP.fields, ...fields].map((each) => [each.name, each])).values());
}

type Words = Record<string, string | string[] | Said>;

export function said(fields: Words): Record<string, Said> {
  const toSaid = (words: Words[string]): Said =>
    typeof words === 'string' || Array.isArray(words) ? { words: [words].flat(), origin: 'words' } : words;
  return Object.fromEntries(Object.entries(fields).map(([name, words]) => [name, toSaid(words)]));
}

export function mapping(fields: Words, rest: Partial<Mapping> = {}): Mapping {
  return { fields: said(fields), rows: {}, unplaced: [], ...rest };
}

/** A task stores each draft as JSON. */
const stored = (draft: Draft): Draft => JSON.parse(JSON.stringify(draft));

export async function drafted(fields: Words, from = TRIP, rest: Partial<Mapping> = {}) {
  const title: Said = { words: ['合肥供应商拜访'], origin: 'composed' };
  return stored(
    await prepareDraft({ template: from, mapping: mapping({ title, ...fields }, rest) }, context),
  );
}

/** The values as a task gets them: checked against the form, with its defaults. */
export function accepted(
  { fields }: Pick<ReturnType<typeof confirmationForm>, 'fields'>,
  values: Record<string, unknown>,
) {
  const reply = checkedReply(fields, { action: 'accept', values });
  return reply.action === 'accept' ? reply.values : {};
}

export async function answered(draft: Draft, values: Record<string, unknown>) {
  return stored(await applyAnswers(draft, accepted(questionForm(draft, 'zh')!, values), context));
}

export async function edited(draft: Draft, values: Record<string, unknown>) {
  return stored(await applyEdits(draft, accepted(confirmationForm(draft, 'zh'), values), context));
}

export function asked(draft: Draft) {
  return Object.fromEntries((questionForm(draft, 'en')?.fields ?? []).map((each) => [each.name, each]));
}

export function sent(draft: Draft): any {
  expect(questionForm(draft, 'en')).toBeUndefined();
  return wireForm(draft, { submitterId: 's1', outerCode: 'code', attachments: [] });
}
