import { VERSION } from '@app/core';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { type Outside, startOutside } from '../support/furnished.js';
import { breaks } from './breaks.js';
import { INTERFACES } from './interfaces.js';
import { readKept, RELEASES } from './releases.js';

test('this release is kept', () => {
  // `npm run keep-release` keeps it.
  expect(RELEASES).toContain(VERSION);
});

describe('nothing that a release offered is broken in', () => {
  let outside: Outside;
  let atrium: Atrium;
  beforeAll(async () => {
    outside = await startOutside();
    atrium = await Atrium.start(outside.env);
  });
  afterAll(() => Promise.all([atrium.stop(), outside.stop()]));

  test.each(Object.entries(INTERFACES))('%s', async (name, one) => {
    const now = one.offers(JSON.parse(JSON.stringify(await one.take(atrium))));
    const found = RELEASES.flatMap((release) =>
      breaks(one.offers(readKept(release, name)), now).map((what) => `${release}: ${what}`),
    );
    expect(found).toEqual([]);
  });
});

describe('a change to what 0.1.0 offered', () => {
  const login = (api: any) => api.paths['/api/login'].post;
  const loginBody = (api: any) => login(api).requestBody.content['application/json'].schema;
  const tool = (tools: any[], name: string) => tools.find((one) => one.name === name);
  const flag = (name: string, required = false) => ({ names: [name], value: 'required', required });

  function breaksAfter(name: string, change: (snapshot: any) => unknown) {
    const changed = readKept('0.1.0', name);
    change(changed);
    return breaks(INTERFACES[name]!.offers(readKept('0.1.0', name)), INTERFACES[name]!.offers(changed));
  }

  test.each<[string, string, (snapshot: any) => unknown]>([
    ['openapi', 'POST /api/login: removed', (api) => delete api.paths['/api/login']],
    ['openapi', 'login by nothing: removed', (api) => delete login(api).security],
    ['openapi', 'username: maxLength lowered', (api) => loginBody(api).properties.username.maxLength--],
    [
      'openapi',
      'query x: now required',
      (api) => login(api).parameters.push({ in: 'query', name: 'x', required: true, schema: {} }),
    ],
    ['openapi', 'results[].rows: removed', (api) => delete api.components.schemas.Result.properties.rows],
    ['mcp-tools', 'query_data: removed', (tools) => (tool(tools, 'query_data').name = 'query')],
    [
      'mcp-tools',
      'sql: no longer takes string',
      (tools) => (tool(tools, 'query_data').inputSchema.properties.sql.type = 'array'),
    ],
    [
      'mcp-tools',
      'results: removed',
      (tools) => delete tool(tools, 'query_data').outputSchema.properties.results,
    ],
    ['mcp-tools', 'read-only token: removed', (tools) => delete tool(tools, 'list_files').annotations],
    ['commands', 'atrium user add: removed', (all) => delete all['atrium user add']],
    ['commands', '--json: removed', (all) => (all['atrium backup'].flags = [])],
    ['commands', '--to: now required', (all) => all['atrium backup'].flags.push(flag('--to', true))],
    ['commands', '--json: no longer takes null', (all) => (all['atrium backup'].flags = [flag('--json')])],
    ['commands', 'argument 1: now required', (all) => all['atrium serve'].arguments.push({ required: true })],
    ['settings', 'LLM_EXTERNAL_MODEL: removed', ({ properties }) => delete properties.LLM_EXTERNAL_MODEL],
    ['settings', 'PORT: default changed', ({ properties }) => properties.PORT.default++],
    ['settings', 'LOG_LEVEL: lost "debug"', ({ properties }) => properties.LOG_LEVEL.enum.shift()],
    ['settings', 'DATABASE_URL: now required', (all) => (all.required = ['DATABASE_URL'])],
  ])('breaks %s: %s', (name, said, change) => {
    expect(breaksAfter(name, change)).toContainEqual(expect.stringContaining(said));
  });

  test.each<[string, string, (snapshot: any) => unknown]>([
    ['openapi', 'a route', (api) => (api.paths['/api/new'] = api.paths['/api/login'])],
    ['openapi', 'an optional input', (api) => (loginBody(api).properties.code = { type: 'string' })],
    ['openapi', 'an output', (api) => (api.components.schemas.Result.properties.more = { type: 'string' })],
    ['mcp-tools', 'a tool', (tools) => tools.push({ ...tools[0], name: 'new' })],
    ['commands', 'a flag', (all) => all['atrium backup'].flags.push(flag('--to'))],
    ['settings', 'a value', ({ properties }) => properties.LOG_LEVEL.enum.push('trace')],
  ])('may add to %s %s', (name, _, change) => {
    expect(breaksAfter(name, change)).toEqual([]);
  });
});
