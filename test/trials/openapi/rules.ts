import type { NovaSimulator } from '../../../apps/simulators/src/index.js';
import type { Client } from '../../support/client.js';
import { begin, create, general, TRIP } from '../../support/requisitions.js';
import type { Member } from '../member.js';
import { TOP_CUSTOMER_SQL } from '../orders.js';

/** How hooks.py changes the calls to the routes that match `route`. Later rules win. */
export interface Rule {
  route: string;
  /** Values that work. Most calls get most of them. */
  path?: object;
  query?: object;
  body?: object;
  /** Ids that the route must never be called with. */
  spare?: number[];
  /** A call that opens a form to answer. */
  fresh_form?: [string, object];
  /** A call that takes back what the route has done. */
  undo?: [string, object];
}

interface Cast {
  member: Member;
  /** The admin's and the member's own. */
  userIds: number[];
  /** A user whom an admin may change at will. */
  otherUserId: number;
  tokenId: number;
  nova: NovaSimulator;
}

/** Makes one of everything that a route can name, and says which routes take it. */
export async function makeRules({ member, userIds, otherUserId, tokenId, nova }: Cast): Promise<Rule[]> {
  const { client, file } = member;
  const file_ids = [file.id];
  const { id: task_id, sessionId: session_id } = (await member.analyse())!;
  const portalLogin = { cookie: nova.login() };
  await client.ok('POST', '/api/bip/session', portalLogin);
  const students = await client.ok('POST', '/assistant/ask', { user_question: 'Faculties teaching me' });
  const { document } = await create(client, general('Draft'));
  const stock = await client.ok('POST', '/api/servers/desk/tools/stock', { arguments: {} });

  return [
    ...(await ownedThings(client, 'files', async () => (await member.upload())!, file.id)),
    ...(await ownedThings(client, 'sessions', {}, session_id)),
    ...(await ownedThings(client, 'memory', { content: 'Amounts are in yuan.' })),
    ...(await ownedThings(client, 'saved-analyses', { task_id, name: 'Top customer' })),
    ...(await ownedThings(client, 'tokens', { name: 'Spare' }, tokenId)),
    { route: '/api/admin/users/{id}', path: { id: otherUserId }, spare: userIds },
    { route: '/api/admin/integrations/', path: { name: 'ekuaibao' } },
    { route: 'POST /api/admin/users/import', body: { csv: 'username,display_name\nli,Li' } },
    { route: 'PUT /api/admin/users/{id}/context', body: { grants: { code: true } } },
    { route: 'GET /api/admin/usage', query: { time_zone: 'Asia/Shanghai' } },

    { route: 'POST /api/(chat|chart|query|tools/|saved-analyses/)', body: { file_ids } },
    { route: 'POST /api/(chat|chart|tools/|saved-analyses/{id}/run)', body: { session_id } },
    { route: 'POST /api/chat', body: { active_table: 'df' } },
    { route: 'POST /api/(query|chart)', body: { sql: TOP_CUSTOMER_SQL } },
    { route: 'POST /api/chart', body: { type: 'bar', x: 'customer', y: ['total'] } },
    { route: 'POST /api/tools/', path: { name: 'profiler' }, body: { input: { table: 'df' } } },
    { route: 'POST /api/saved-analyses$', body: { task_id } },
    { route: 'GET /api/(suggestions|tools/tables)', query: { file_ids: String(file.id) } },
    { route: 'POST /api/files/upload', body: { file: 'region,amount\nEast,1\n' } },

    { route: '/api/task/{id}/', path: { id: task_id } },
    { route: '/figures/', path: { index: 0 } },
    { route: '/results/{result}', path: { result: 'r1' } },
    { route: '/tables/{index}', path: { id: stock.task_id, index: 0 } },
    { route: '/cancel', path: { id: (await begin(client, general('Cancelled'))).task_id } },
    { route: '/input', fresh_form: ['/api/expense/requisitions', general('Asked')] },

    { route: '/api/expense/(template-fields|link)', query: { template: '通用申请' } },
    {
      route: 'POST /api/expense/requisitions',
      body: { ...general('Asked'), user_input: TRIP, attachment_ids: [] },
    },
    { route: '/api/expense/documents/{code}', path: { code: document.code } },

    { route: '(POST|PUT) /api/bip/.*session', body: portalLogin },
    { route: 'DELETE /api/bip/session', undo: ['/api/bip/session', portalLogin] },
    {
      route: 'POST /assistant/ask',
      body: { user_question: 'How many students?', session_id: students.session_id },
    },
    { route: 'POST /assistant/ask', body: { target_bip_api_path: 'students' } },
    { route: '/api/bip/answers/', path: { taskId: students.task_id, resultId: 'r1' } },
    { route: '/api/bip/(query|resources)', query: { resource: 'students' }, body: { resource: 'students' } },

    {
      route: 'POST /api/context',
      body: { version: '1.0', method: 'getContext', payload: null, params: CONTEXT },
    },
    { route: '/api/servers/', path: { server: 'desk' } },
    { route: '/tools/{tool}', path: { tool: 'stock' } },
  ];
}

const CONTEXT = { scope: { query: 'paid' }, maxTokens: 1000 };

/** One to read and change, and another to delete. */
async function ownedThings(
  client: Client,
  name: string,
  making: object | (() => Promise<{ id?: number }>),
  keptId?: number,
): Promise<Rule[]> {
  const make = async () =>
    (await (typeof making === 'function' ? making() : client.ok('POST', `/api/${name}`, making))).id;
  const kept = keptId ?? (await make());
  return [
    { route: `^(?!DELETE).* /api/${name}/{id}`, path: { id: kept } },
    { route: `DELETE /api/${name}/{id}`, path: { id: await make() }, spare: [kept] },
  ];
}
