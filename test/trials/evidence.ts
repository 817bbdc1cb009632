import { cycle } from '../../apps/simulators/src/nova/college/chance.js';
import type { Account, Evidence, StoredMessage } from './audit.js';
import type { Member } from './member.js';
import { reportOn, TOP_CUSTOMER_SQL } from './orders.js';
import type { Site } from './site.js';

/** Reads back, through the API, all that each user has. */
export async function gatherEvidence({ members, ekuaibao, model }: Site): Promise<Evidence> {
  const accounts: Account[] = [];
  for (const [at, member] of members.entries())
    accounts.push(await accountOf(member, cycle(members, at + 1)));
  return {
    accounts,
    documentTitles: ekuaibao.documents.map(({ form }) => form.title as string),
    mixedPrompts: model.mixedPrompts,
  };
}

async function accountOf(member: Member, neighbour: Member): Promise<Account> {
  const { mark, analyses, requisitions, uploads } = member;
  const get = (path: string) => member.client.ok('GET', path);
  return {
    ...{ mark, analyses, requisitions, uploads },
    storedEvents: new Map(
      await inTurn(
        [...analyses, ...requisitions],
        async ({ id }) => [id, await eventsOf(member, id)] as const,
      ),
    ),
    sessions: await inTurn(await get('/api/sessions'), async ({ id }: any) => ({
      id,
      messages: await messagesOf(member, id),
    })),
    files: await inTurn(await get('/api/files'), async ({ id, name }: any) => ({
      id,
      name,
      report: await reportFrom(member, id),
    })),
    memory: await get('/api/memory'),
    trespasses: new Map(
      await inTurn(
        neighbour === member ? [] : addressesOf(neighbour),
        async (path) => [path, (await member.client.call('GET', path)).status] as const,
      ),
    ),
  };
}

async function eventsOf(member: Member, taskId: string) {
  const events: object[] = [];
  for await (const event of member.follow(taskId)) events.push(event);
  return events;
}

/** A task whose request got no reply has had no follower, and may still be running. */
async function messagesOf(member: Member, sessionId: number) {
  const read = (): Promise<StoredMessage[]> => member.client.ok('GET', `/api/sessions/${sessionId}/messages`);
  const messages = await read();
  if (messages.length !== 1) return messages;
  await eventsOf(member, messages[0]!.task_id);
  return read();
}

async function reportFrom({ client }: Member, fileId: number) {
  const { body } = await client.call('POST', '/api/query', { file_ids: [fileId], sql: TOP_CUSTOMER_SQL });
  const [customer, total] = body.results?.[0].rows[0] ?? [];
  return customer ? reportOn(customer, Number(total)) : JSON.stringify(body);
}

function addressesOf({ file, analyses }: Member) {
  const ofAnalyses = analyses
    .slice(0, 2)
    .flatMap(({ id, sessionId }) => [`/api/task/${id}/events`, `/api/sessions/${sessionId}/messages`]);
  return [`/api/files/${file.id}`, ...ofAnalyses];
}

async function inTurn<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>) {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}
