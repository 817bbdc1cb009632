import { type Form, Suspension } from '@app/core';
import { expect, it, jest } from '@jest/globals';
import { Logger } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ElicitationAdapter, type ElicitationHandler } from './elicitation-adapter.js';
import { ElicitationModule } from './elicitation.module.js';

const FORM = {
  message: 'How many?',
  requestedSchema: {
    properties: { count: { type: 'integer' }, urgent: { type: 'boolean', default: false } },
  },
};
const link = (url: string) => ({ mode: 'url', message: 'Sign in.', url });

const failing = () => Promise.reject(new Error('the disk is gone'));
const answering = (...counts: unknown[]) =>
  jest.fn<ElicitationHandler>(() => ({ action: 'accept', values: { count: counts.shift() } }));

function setUp() {
  const observer = jest.fn();
  const adapter = new ElicitationAdapter(observer);
  return {
    observer,
    elicit: (params: object, handler?: ElicitationHandler) => adapter.elicit('rooms', params, handler),
  };
}

it('hands over the name, the message and the fields, and answers with the defaults filled in', async () => {
  const handler = answering(3);
  expect(await setUp().elicit(FORM, handler)).toEqual({
    action: 'accept',
    content: { count: 3, urgent: false },
  });
  expect(handler.mock.calls).toMatchObject([
    [
      { server_name: 'rooms', message: 'How many?', fields: [{ name: 'count' }, { name: 'urgent' }] },
      undefined,
    ],
  ]);
});

it('names a wrong value to the handler, which can correct it', async () => {
  const handler = answering('three', 3);
  expect(await setUp().elicit(FORM, handler)).toMatchObject({ content: { count: 3 } });
  expect(handler.mock.lastCall?.[1]?.en).toBe('count: Must be a number');
});

it('cancels when the value stays wrong', async () => {
  const { elicit, observer } = setUp();
  expect(await elicit(FORM, answering('a', 'b', 'c', 3))).toEqual({ action: 'cancel' });
  expect(observer.mock.lastCall?.[1]).toMatchObject({ error: 'count: Must be a number' });
});

it.each(['decline', 'cancel'] as const)('sends no content with %s', async (action) => {
  expect(await setUp().elicit(FORM, () => ({ action, values: { count: 3 } }))).toEqual({ action });
});

it('cancels when there is no handler, and that is no error', async () => {
  const { elicit, observer } = setUp();
  expect(await elicit(FORM)).toEqual({ action: 'cancel' });
  expect(observer).not.toHaveBeenCalled();
});

it('cancels when the handler throws, and tells only the observer why', async () => {
  const { elicit, observer } = setUp();
  expect(await elicit(FORM, failing)).toEqual({ action: 'cancel' });
  expect(observer.mock.calls).toEqual([
    ['elicitation_handler_error', { server_name: 'rooms', error: 'the disk is gone', field_count: 2 }],
  ]);
});

it('cancels all the same with no observer, or with one that throws', async () => {
  const broken = () => {
    throw new Error('so is the log');
  };
  for (const adapter of [new ElicitationAdapter(), new ElicitationAdapter(broken)]) {
    expect(await adapter.elicit('rooms', FORM, failing)).toEqual({ action: 'cancel' });
  }
});

it("lets a task's suspension pass", async () => {
  const suspension = new Suspension({} as Form);
  await expect(setUp().elicit(FORM, () => Promise.reject(suspension))).rejects.toBe(suspension);
});

it('shows a link as a browser reads it, and accepts it with no content', async () => {
  const handler = jest.fn<ElicitationHandler>(() => ({ action: 'accept' }));
  expect(await setUp().elicit(link('https://аpple.example/in'), handler)).toEqual({ action: 'accept' });
  expect(handler.mock.lastCall?.[0]).toMatchObject({ url: 'https://xn--pple-43d.example/in', fields: [] });
});

it.each([
  [link('javascript:alert(1)'), 'not a plain http or https address'],
  [link('/sign-in'), 'not a plain http or https address'],
  [link('https://bank.example@other.example/'), 'not a plain http or https address'],
  [{ mode: 'voice', message: '' }, 'malformed'],
  [{ message: 'long'.repeat(30_000) }, 'too large'],
])('shows nobody what cannot be a form (%#)', async (params, fault) => {
  const handler = answering();
  await expect(setUp().elicit(params, handler)).rejects.toThrow(fault);
  expect(handler).not.toHaveBeenCalled();
});

it("writes a handler's error to the log when it comes from the module", async () => {
  const warn = jest.spyOn(Logger.prototype, 'warn');
  const app = await NestFactory.createApplicationContext(ElicitationModule, { logger: false });
  await app.get(ElicitationAdapter).elicit('rooms', FORM, failing);
  await app.close();
  expect(warn.mock.calls).toEqual([
    ['elicitation_handler_error {"server_name":"rooms","error":"the disk is gone","field_count":2}'],
  ]);
});
