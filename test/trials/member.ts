import { setTimeout as sleep } from 'node:timers/promises';
import { Chance, cycle } from '../../apps/simulators/src/nova/college/chance.js';
import type { Atrium } from '../support/atrium.js';
import { Client, uploadForm } from '../support/client.js';
import { general } from '../support/requisitions.js';
import { linkedUser } from '../support/tenant.js';
import { follow, isCutOff, type SeenEvent } from './follow.js';
import { inLetters, makeOrders, markOf, type Orders } from './orders.js';

/** A task that has not ended by then counts as lost. */
const PATIENCE_MS = 180_000;
const RETRY_MS = 200;

export interface Refusal {
  status: number;
  code: string;
  message: string;
}

export interface FollowedTask {
  id: string;
  events: SeenEvent[];
}

export interface Analysis extends FollowedTask {
  question: string;
  sessionId: number;
  seconds: number;
}

export interface Requisition extends FollowedTask {
  title: string;
}

export interface Upload extends Orders {
  name: string;
  /** Only once the server has said that it has the file. */
  id?: number;
}

/** One user at work, who notes all that the server accepts and refuses. Requests go to the replicas in turn. */
export class Member {
  readonly analyses: Analysis[] = [];
  readonly requisitions: Requisition[] = [];
  readonly uploads: Upload[] = [];
  readonly refusals: Refusal[] = [];
  /** Requests that got no reply. */
  readonly cutOff: string[] = [];
  private requests = 0;
  private tickets = 0;

  private constructor(
    readonly mark: string,
    readonly id: number,
    private readonly clients: Client[],
    private readonly chance: Chance,
  ) {}

  static async join(servers: Atrium[], index: number, seed: number) {
    const { id, headers } = await linkedUser(servers[0]!);
    const clients = servers.map((_, at) => new Client(cycle(servers, index + at).url, headers));
    const member = new Member(markOf(index), id, clients, new Chance(seed));
    if (!(await member.upload()))
      throw new Error(`The first upload failed: ${JSON.stringify(member.refusals)}`);
    return member;
  }

  get client() {
    return cycle(this.clients, this.requests++);
  }

  /** What the questions are about. */
  get file() {
    return this.uploads[0]!;
  }

  async upload() {
    const upload: Upload = { name: `${this.ticket()}.csv`, ...makeOrders(this.mark, this.chance) };
    this.uploads.push(upload);
    upload.id = (await this.post('/api/files/upload', uploadForm(upload.name, upload.csv)))?.id;
    return upload.id === undefined ? undefined : upload;
  }

  /** Undefined when the server did not say that it took the question. */
  async analyse() {
    const question = `Who paid us the most? This is for ${this.ticket()}.`;
    const began = performance.now();
    const started = await this.post('/api/chat/stream', { message: question, file_ids: [this.file.id] });
    if (!started) return undefined;

    const events: SeenEvent[] = [];
    for await (const event of this.follow(started.task_id)) events.push(event);
    const seconds = (performance.now() - began) / 1000;
    const analysis: Analysis = {
      id: started.task_id,
      sessionId: started.session_id,
      question,
      events,
      seconds,
    };
    this.analyses.push(analysis);
    return analysis;
  }

  /** Sends the request and each confirmation again until it is answered, as an impatient client would. */
  async requisition() {
    const title = this.ticket();
    const key = { 'idempotency-key': title };
    const started = await this.insist('/api/expense/requisitions/stream', general(title), key);
    if (!started) return undefined;

    const requisition: Requisition = { id: started.task_id, title, events: [] };
    for await (const event of this.follow(requisition.id)) {
      requisition.events.push(event);
      if (event.type !== 'input_required') continue;
      await this.insist(`/api/task/${requisition.id}/input`, { form_id: event.form.id, action: 'accept' });
    }
    this.requisitions.push(requisition);
    return requisition;
  }

  follow(taskId: string) {
    return follow(() => this.client, taskId, AbortSignal.timeout(PATIENCE_MS));
  }

  private ticket() {
    return `${this.mark}-${inLetters(this.tickets++)}`;
  }

  private async post(path: string, body: unknown) {
    const reply = await this.send(path, body);
    return reply?.status === 200 ? reply.body : undefined;
  }

  private async insist(path: string, body: unknown, headers = {}) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(RETRY_MS)) {
      const reply = await this.send(path, body, headers);
      if (reply && reply.status !== 503) return reply.status === 200 ? reply.body : undefined;
    }
  }

  private async send(path: string, body: unknown, headers = {}) {
    try {
      const reply = await this.client.with(headers).call('POST', path, body);
      if (reply.status !== 200) this.refusals.push({ status: reply.status, ...reply.body.error });
      return reply;
    } catch (error) {
      if (!isCutOff(error)) throw error;
      this.cutOff.push(`No reply from ${path}: ${String(error.cause)}`);
      return undefined;
    }
  }
}
