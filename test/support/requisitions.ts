import type { Client } from './client.js';

export const TRIP = '后天去合肥见供应商，预算六千八，记在采购部';

/** A request that needs no question. */
export const general = (title: string, fields: object = {}) => ({
  template: '通用申请',
  fields: { 标题: title, 申请金额: '一千二', ...fields },
});

export const begin = (user: Client, request: object) => user.ok('POST', '/api/expense/requisitions', request);

/** The whole reply, which may be an error. */
export const tryReply = (user: Client, outcome: any, values?: object, action = 'accept') =>
  user.call('POST', `/api/task/${outcome.task_id}/input`, { form_id: outcome.form.id, action, values });

export const reply = (user: Client, outcome: any, values?: object, action = 'accept') =>
  user.ok('POST', `/api/task/${outcome.task_id}/input`, { form_id: outcome.form.id, action, values });

export const create = async (user: Client, request: object, values?: object) =>
  reply(user, await begin(user, request), values);

export const fieldOf = ({ form }: any, name: string) => form.fields.find((field: any) => field.name === name);

/** A document's values by their labels. */
export const valuesOf = ({ fields }: any) =>
  Object.fromEntries(fields.map(({ label, value }: any) => [label, value]));

/** Waits for the task to end or to ask. */
export async function settled(user: Client, taskId: string) {
  for (;;) {
    const status = await user.ok('GET', `/api/task/${taskId}/status`);
    if (status.status !== 'running') return status;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
