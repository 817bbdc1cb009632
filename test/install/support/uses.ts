import { once } from 'node:events';
import { MAX_UPLOAD_BYTES } from '@app/files/upload-limit.contract.js';
import { expect } from '@jest/globals';
import { WebSocket } from 'ws';
import { python } from '../../python/analyst.js';
import { PASSWORD } from '../../support/atrium.js';
import { Client } from '../../support/client.js';
import { ContextSocket } from '../../support/context-socket.js';
import { code, done, heldBack, ORDERS_CSV, TOTAL_SQL, until } from '../../support/fixtures.js';
import type { ScriptedModel } from '../../support/scripted-model.js';
import { connectionOf, VISITOR_ADDRESS } from './visitor.js';

export async function logIn(url: string, password = PASSWORD, headers = {}) {
  const client = new Client(url, headers);
  await client.ok('POST', '/api/login', { username: 'admin', password });
  return client;
}

/** Uses the parts that need a file beside the server's code: the portal, Plotly, the reader's and SQL's processes. */
export async function expectPortalAndAnalysis(admin: Client) {
  const page: string = await admin.ok('GET', '/');
  const script = /src="(\/assets\/[\w-]+\.js)"/.exec(page)![1]!;
  expect(await admin.ok('GET', script)).toContain('createRoot');
  expect(await admin.ok('GET', '/api/docs/swagger-ui-bundle.js')).toContain('SwaggerUI');

  const { id } = await admin.upload('orders.csv', ORDERS_CSV);
  const { reply } = await admin.ask('What is the total amount?', { file_ids: [id] });
  expect(reply).toContain('2,000');
}

export async function expectDemo(admin: Client) {
  const files = await admin.ok('GET', '/api/files');
  expect(files.map(({ name }: any) => name).sort()).toEqual(['sales.xlsx', '销售.xlsx']);
  expect(await admin.ok('GET', '/api/expense/connection')).toMatchObject({ state: 'ready', simulated: true });
  expect(await admin.ok('GET', '/api/bip/extension')).toMatch(/^PK.*popup\.html/s);
}

/** Reads an analysis's first events while its model is still silent, which a proxy that buffers would not allow. */
export async function expectLiveEvents(admin: Client, model: ScriptedModel) {
  const report = heldBack(done('It is 2,000.'));
  model.script(code(TOTAL_SQL), report.reply);
  const { id } = await admin.upload('orders.csv', ORDERS_CSV);
  const { task_id } = await admin.ok('POST', '/api/chat/stream', { message: 'Total?', file_ids: [id] });

  const { body } = await fetch(`${admin.url}/api/task/${task_id}/events`, { headers: admin.headers });
  let events = '';
  for await (const text of body!.pipeThrough(new TextDecoderStream())) {
    events += text;
    if (events.includes('"type":"observation"')) report.release();
  }
  expect(events).toContain('It is 2,000.');
}

export async function expectLargestUpload(admin: Client) {
  const row = `${'x'.repeat(1021)},1\n`;
  const csv = 'note,amount'
    .padEnd(row.length - 1)
    .concat('\n', row.repeat(MAX_UPLOAD_BYTES / row.length - 1));
  expect(await admin.upload('large.csv', csv)).toMatchObject({ size: MAX_UPLOAD_BYTES });
}

/** The model is shown what its Python block printed. */
export async function expectPython(admin: Client, model: ScriptedModel) {
  await until(async () => (await admin.ok('GET', '/api/admin/python')).available);
  model.script(python('print(df["amount"].sum())'), done('It is 2,000.'));
  const { id } = await admin.upload('orders.csv', ORDERS_CSV);
  await admin.ask('Total?', { file_ids: [id] });
  expect(model.requests[1]!.body.messages.at(-1).content).toContain('2000');
}

export async function expectWebSocket({ url, headers }: Client, ca: string) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/api/context/ws`, {
    headers,
    ...connectionOf(ca),
  });
  await once(socket, 'open');
  const response = await new ContextSocket(socket).call('no/such/method', {});
  expect(response).toMatchObject({ type: 'response' });
  socket.close();
}

/** The visitor's own address is audited, and not a proxy's or one that the visitor claims. */
export async function expectOwnAddress(admin: Client) {
  await logIn(admin.url, PASSWORD, { 'x-forwarded-for': '192.0.2.1' });
  const { entries } = await admin.ok('GET', '/api/admin/audit');
  expect(entries[0]).toMatchObject({ address: VISITOR_ADDRESS });
}
