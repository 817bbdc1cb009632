import { setTimeout as delay } from 'node:timers/promises';
import { Audit } from '@app/audit';
import {
  type Caller,
  type Capability,
  CapabilityRegistry,
  type Phrase,
  type TaskContext,
  type TaskInfo,
  type TaskPins,
} from '@app/core';
import { ElicitationAdapter } from '@app/elicitation';
import type { ElicitResult } from '@modelcontextprotocol/client';
import { Injectable } from '@nestjs/common';
import {
  type ServerCall,
  serverCallSchema,
  type ServerResult,
  serverResultSchema,
} from '../servers.contract.js';
import type { Needs } from './connection.client.js';
import { hasRoundedNumber } from './read-json.js';
import { type Round, Rounds, type Turn } from './rounds.service.js';
import { inexactArgument, tooManyRounds } from './server-errors.js';
import { ServerList } from './server-list.service.js';

const MAX_ROUNDS = 60;
const POLL_MS = 1_000;

const LATE: Phrase = {
  en: 'The server stopped waiting for one of its forms, and went on without your answer.',
  zh: '服务器不再等待其中一个表单，已在没有你的回答的情况下继续。',
};
const PAGE_DECLINED: Phrase = {
  en: 'The tool did not run, since the page that it needs was not visited.',
  zh: '未访问所需的页面，工具没有执行。',
};

@Injectable()
export class CallServerTool implements Capability<ServerCall, ServerCall, ServerResult> {
  readonly name = 'call_server_tool';
  readonly description = 'Calls a tool of another MCP server that an admin has listed.';
  readonly effect = 'overwrites';
  readonly reachesOutside = true;
  readonly unlisted = true;
  readonly version = 1;
  readonly input = serverCallSchema;
  readonly output = serverResultSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly servers: ServerList,
    private readonly rounds: Rounds,
    private readonly adapter: ElicitationAdapter,
    private readonly audit: Audit,
  ) {
    registry.register(this);
  }

  async accept(job: ServerCall, { language }: Caller): Promise<TaskPins & { job: ServerCall }> {
    await this.servers.allowing(job.server, job.tool);
    await this.auditServerList();
    // A rounded id would have the tool act on another record.
    const inexact = Object.keys(job.arguments).find((name) => hasRoundedNumber(job.arguments[name]));
    if (inexact !== undefined) throw inexactArgument(inexact);
    return { job, language, sessionId: null, provider: null, internalOnly: false };
  }

  async run(job: ServerCall, task: TaskContext): Promise<ServerResult> {
    let turn = await this.rounds.call({ job, task, key: 'round-0' });
    let wasLate = false;
    for (let number = 1; turn.kind !== 'result'; number++) {
      if (number === MAX_ROUNDS) throw tooManyRounds(job.server, MAX_ROUNDS);
      const round = { job, task, key: `round-${number}` };
      turn =
        turn.kind === 'question'
          ? await this.rounds.answer(round, await this.ask(round, 0, turn.request, { inPlace: true }))
          : await this.callAgain(round, turn);
      wasLate ||= Boolean(turn.wasLate);
    }
    const { result } = turn;
    return wasLate ? { ...result, notes: [LATE[task.language], ...result.notes] } : result;
  }

  settle(_job: ServerCall, _ending: unknown, task: TaskInfo): Promise<void> {
    return Promise.resolve(this.rounds.end(task.id));
  }

  /** The list is a file, so a change shows no sooner than at its use. A header or a path may be a secret. */
  private async auditServerList(): Promise<void> {
    const listed = (await this.servers.all()).map(
      ({ name, url, tools }) => [name, `${new URL(url).origin} (${tools.join(', ')})`] as const,
    );
    await this.audit.noticeIntegration('mcp_servers', Object.fromEntries(listed));
  }

  private async callAgain(round: Round, { kind, requests, requestState }: Needs): Promise<Turn> {
    const { job, task, key } = round;
    const answers: [string, ElicitResult][] = [];
    for (const [name, request] of Object.entries(requests)) {
      const answer = await this.ask(round, answers.length, request);
      if (kind === 'pages' && answer.action !== 'accept') {
        const notes = [PAGE_DECLINED[task.language]];
        return {
          kind: 'result',
          result: { server: job.server, tool: job.tool, text: '', tables: [], notes },
        };
      }
      answers.push([name, answer]);
    }
    if (kind === 'pages') return this.rounds.call(round);
    if (answers.length > 0)
      return this.rounds.call(round, { inputResponses: Object.fromEntries(answers), requestState });

    // A server that asks nothing is still at work, and wants to be called back.
    await task.once(`${key}:pause`, () => delay(POLL_MS, null, { signal: task.signal }));
    return this.rounds.call(round, { requestState });
  }

  private ask(
    { job, task, key }: Round,
    index: number,
    request: unknown,
    options?: { inPlace: boolean },
  ): Promise<ElicitResult> {
    return this.adapter.elicit(job.server, request, (form) =>
      task.ask(`${key}-${index}`, { kind: 'question', ...form }, options),
    );
  }
}
