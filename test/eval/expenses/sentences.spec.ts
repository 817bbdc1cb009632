import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { DateTime } from 'luxon';
import type { Client } from '../../support/client.js';
import { startWithTenant, type Tenant } from '../../support/tenant.js';
import { ASK, type Label, sentencesOn, THEN } from './sentences.js';

// Each sentence goes through the REST route with no model, and the document that the simulator stored is judged.

const ZONE = 'Asia/Shanghai';
const FIELDS = {
  template: /^template$/,
  amount: /requisitionMoney|amount/,
  city: /^u_目的地/,
  days: /起止日期/,
  department: /expenseDepartment/,
  project: /^项目/,
  lines: /details/,
  payee: /payeeId/,
  urgent: /加急/,
  products: /产品线/,
  company: /陪同人员/,
  people: /人数/,
  perHead: /人均费用/,
  journey: /行程规划/,
  dated: /requisitionDate/,
};

let tenant: Tenant;
beforeAll(async () => {
  tenant = await startWithTenant();
});
afterAll(() => tenant.stop());

const today = () => DateTime.now().setZone(ZONE).startOf('day');
const dayOf = (time) => DateTime.fromMillis(time, { zone: ZONE }).toISODate();
const cityOf = (json) =>
  JSON.parse(json)[0]
    .label.split('/')
    .at(-1)
    .replace(/市区?$/, '');
const moneyOf = ({ standard, foreign, foreignStrCode }) =>
  foreign ? `${Number(foreign)} ${foreignStrCode}` : String(Number(standard));

function valuesOf({ form, template }: any) {
  const { departments, archiveItems, payees, staff, feeTypes } = tenant.simulator.company;
  const everything = [...departments, ...archiveItems, ...payees, ...staff, ...feeTypes];
  const names = (ids) =>
    ids &&
    [ids]
      .flat()
      .map((id) => everything.find((one) => one.id === id)!.name)
      .join(' ');
  const [line, ...otherLines] = form.details ?? [];
  const trip = form.u_行程规划?.[0].dataLinkForm;
  return {
    template: template.name,
    amount: moneyOf(line && otherLines.length === 0 ? line.feeTypeForm.amount : form.requisitionMoney),
    city: form.u_目的地 && cityOf(form.u_目的地),
    days: form.u_起止日期 && `${dayOf(form.u_起止日期.start)}..${dayOf(form.u_起止日期.end)}`,
    department: names(form.expenseDepartment),
    project: names(form.项目),
    lines: form.details
      ?.map(({ feeTypeId, feeTypeForm }) => `${names(feeTypeId)} ${moneyOf(feeTypeForm.amount)}`)
      .join(', '),
    payee: names(form.payeeId),
    urgent: form.u_是否加急 ? 'true' : undefined,
    products: names(form.u_产品线),
    company: names(form.u_陪同人员),
    people: form.u_人数,
    perHead: form.u_人均费用 && moneyOf(form.u_人均费用),
    journey:
      trip &&
      `${cityOf(trip.E_trip01_出发地)} ${cityOf(trip.E_trip01_目的地)} ${dayOf(trip.E_trip01_行程日期)}`,
    dated: dayOf(form.requisitionDate),
  };
}

/** Any answer that lets the request go on, since a value that was asked for is not judged. */
function answerTo({ name, type, options }, label: Label) {
  if (name === 'template')
    return options.find((one) => one.label === (label.template === ASK ? '通用申请' : label.template)).value;
  if (options) return type === 'array' ? [options[0].value] : options[0].value;
  const answers: [RegExp, string][] = [
    [/日期|Date/, '明天'],
    [/地$/, '北京'],
    [/Department/, '产品部'],
  ];
  return answers.find(([field]) => field.test(name))?.[1] ?? '100';
}

async function send(user: Client, sentence: string, label: Label) {
  const asked: string[] = [];
  const [first, ...corrections] = sentence.split(THEN);
  let outcome = await user.ok('POST', '/api/expense/requisitions', { user_input: first });
  for (let round = 0; outcome.status === 'input_required'; round++) {
    const { id, kind, fields, message } = outcome.form;
    if (round > 6) throw new Error(`${sentence}: ${message}`);
    const questions = kind === 'question' ? fields : [];
    asked.push(...questions.map(({ name }) => name));
    const values = Object.fromEntries(
      questions.filter(({ required }) => required).map((field) => [field.name, answerTo(field, label)]),
    );
    if (kind === 'confirm' && corrections.length > 0) values.correction = corrections.shift();
    outcome = await user.ok('POST', `/api/task/${outcome.task_id}/input`, {
      form_id: id,
      action: 'accept',
      values,
    });
  }
  return { asked, values: valuesOf(tenant.simulator.document(outcome.document.code)) };
}

async function judge(user: Client, index: number) {
  const day = today();
  const [sentence, label] = sentencesOn(day)[index]!;
  const { asked, values } = await send(user, sentence, label);
  if (!today().equals(day)) return judge(user, index);

  const wanted = { department: '产品部', dated: day.toISODate(), ...label };
  const verdicts = Object.entries(FIELDS).flatMap(([key, field]) => {
    // A total that is settled by a question settles its only line.
    if (asked.some((name) => field.test(name) || (key === 'lines' && FIELDS.amount.test(name))))
      return ['asked'];
    if (values[key] !== wanted[key]) return [`${sentence}: ${key} is ${values[key]}, not ${wanted[key]}`];
    return key in label ? ['right'] : [];
  });
  // An answer may teach an alias, which a later sentence must not gain from.
  for (const { id } of await user.ok('GET', '/api/expense/aliases'))
    await user.ok('DELETE', `/api/expense/aliases/${id}`);
  return { sentence, verdicts, asked, isClear: !Object.values(label).includes(ASK) };
}

test('with no model, no value is wrong and most clear sentences need no question', async () => {
  const user = await tenant.newEmployee();
  const results: Awaited<ReturnType<typeof judge>>[] = [];
  for (const index of sentencesOn(today()).keys()) results.push(await judge(user, index));

  const verdicts = results.flatMap((result) => result.verdicts);
  const count = (verdict: string) => verdicts.filter((one) => one === verdict).length;
  const wrong = verdicts.filter((verdict) => verdict !== 'right' && verdict !== 'asked');
  const clear = results.filter(({ isClear }) => isClear);
  const questioned = clear.filter(({ asked }) => asked.length > 0);
  console.info(
    [
      `${results.length} sentences. Values: ${count('right')} right, ${count('asked')} asked, ${wrong.length} wrong.`,
      `${clear.length - questioned.length} of ${clear.length} unambiguous sentences needed no question. The others:`,
      ...questioned.map(({ sentence, asked }) => `${sentence} (${asked.join(', ')})`),
    ].join('\n'),
  );
  expect(wrong).toEqual([]);
  expect(questioned.length / clear.length).toBeLessThanOrEqual(0.4);
}, 600_000);
