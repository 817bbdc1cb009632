import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import type { Client } from '../support/client.js';
import { listen, listServers } from '../support/outside-server.js';
import { pathOf, runSuite } from './suite.js';

type Call = { name: string; arguments?: object };

const calls = (...names: string[]): Call[] => names.map((name) => ({ name }));
const ADDITION = [{ name: 'add_numbers', arguments: { a: 2, b: 3 } }];
const INVALID = ['empty', 'object', 'array', 'null', 'number'].map((kind) => `invalid_${kind}_header`);

// The required scenarios, but for two kinds. auth/* needs OAuth, and Atrium signs in to other servers by the
// headers that an admin gives it. sse-retry measures a delay, which a busy machine would fail.
const SCENARIOS: [revision: string, scenario: string, calls: Call[]][] = [
  ['2025-11-25', 'initialize', []],
  ['2025-11-25', 'tools_call', ADDITION],
  ['2025-11-25', 'elicitation-sep1034-client-defaults', calls('test_client_elicitation_defaults')],
  ['2026-07-28', 'tools_call', ADDITION],
  ['2026-07-28', 'request-metadata', []],
  [
    '2026-07-28',
    'sep-2322-client-request-state',
    calls('test_mrtr_echo_state', 'test_mrtr_unrelated', 'test_mrtr_no_state', 'test_mrtr_no_result_type'),
  ],
  ['2026-07-28', 'http-standard-headers', calls('test_headers')],
  ['2026-07-28', 'http-custom-headers', []],
  [
    '2026-07-28',
    'http-invalid-tool-headers',
    [{ name: 'valid_tool', arguments: { region: 'west' } }, ...calls(...INVALID)],
  ],
  ['2026-07-28', 'json-schema-ref-no-deref', []],
];

let atrium: Atrium;
let user: Client;

beforeAll(async () => {
  atrium = await Atrium.start();
  user = await atrium.newUser();
});
afterAll(() => atrium.stop());

/** As a user would over REST: lists the tools, calls those that are offered, and accepts each form untouched. */
async function play(url: string, wanted: Call[]) {
  listServers(atrium, { suite: { url, tools: wanted.map(({ name }) => name) } });
  const { missing } = await user.ok('GET', '/api/servers/suite/tools');

  const outcomes = [];
  for (const { name, ...body } of wanted.filter(({ name }) => !missing.includes(name)))
    outcomes.push(await user.ok('POST', `/api/servers/suite/tools/${name}`, body));
  for (const { task_id, form } of outcomes.filter(({ form }) => form))
    await user.ok('POST', `/api/task/${task_id}/input`, { form_id: form.id, action: 'accept' });
}

test.each(SCENARIOS)(
  'the client passes %s %s',
  async (revision, scenario, wanted) => {
    const player = await listen((request, response) => {
      json(request)
        .then(({ url, toolCalls }: any) => play(url, toolCalls ?? wanted))
        .then(
          () => response.end(),
          (error) => response.writeHead(500).end(String(error)),
        );
    });
    const command = `"${process.execPath}" "${pathOf('hand-over.js')}" ${player.url}`;
    const args = ['client', '--command', command, '--scenario', scenario, '--spec-version', revision];

    const output = await runSuite(revision, args).finally(() => player.stop());

    expect(output).toMatch(/Passed: [1-9]\d*\/\d+, 0 failed/);
  },
  120_000,
);
