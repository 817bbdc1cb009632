import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { close, listen } from '../loopback.js';
import { Company, versionedId } from './company/company.js';
import type { Field, Template } from './company/templates.js';
import { type Document, Documents, type State } from './documents.js';
import { type Fault, Faults, type Hold, type RandomFaults } from './faults.js';
import { idIn, readBody, type Reply, send } from './http.js';
import { LINK_PATH, Links } from './links.js';
import { type AccessRoute, accessRoutes } from './routes/access.js';
import { type DirectoryRoute, directoryRoutes } from './routes/directories.js';
import { type DocumentRoute, documentRoutes } from './routes/documents.js';
import { type TemplateRoute, templateRoutes } from './routes/templates.js';
import { KEYS, Tokens } from './tokens.js';
import { bareRefusal, type Json, notFound, Refusal, type Route } from './wire.js';

export type RouteName = AccessRoute | TemplateRoute | DirectoryRoute | DocumentRoute;

export interface Call {
  route: RouteName | 'unknown';
  path: string;
  query: Record<string, string>;
  body: Json;
  fault?: Fault;
  /** The message, when the call was refused on its merits. */
  refusal?: string;
}

export interface TemplateEdit extends Partial<Omit<Template, 'id' | 'version'>> {
  add?: Field[];
  remove?: string[];
  /** By the field's name. A new `name` renames it. */
  alter?: Record<string, Partial<Field>>;
}

const SERVER_ERROR = new Refusal(500, '服务器内部错误');
const BAD_GATEWAY = bareRefusal(502, '502 Bad Gateway');

/** A strict stand-in for Ekuaibao's open API, on a loopback port. It keeps everything in memory. */
export class EkuaibaoSimulator {
  readonly company = new Company();
  readonly tokens = new Tokens();
  readonly calls: Call[] = [];
  /** While it is set, every connection is dropped. */
  down = false;
  url = '';

  private readonly store = new Documents(this.company);
  private readonly links = new Links(this.company, this.store);
  private readonly faults = new Faults<RouteName>();
  private readonly lateWrites: (() => void)[] = [];
  private readonly routes: Record<RouteName, Route> = {
    ...accessRoutes(this.tokens, this.links, () => this.url),
    ...templateRoutes(this.company),
    ...directoryRoutes(this.company),
    ...documentRoutes(this.company, this.store),
  };
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error: unknown) => send(response, new Refusal(500, String(error))));
  });

  static async start(): Promise<EkuaibaoSimulator> {
    const simulator = new EkuaibaoSimulator();
    simulator.url = await listen(simulator.server);
    return simulator;
  }

  stop(): Promise<void> {
    return close(this.server);
  }

  /** The settings that connect Atrium to it. */
  get environment(): Record<string, string> {
    return {
      EKUAIBAO_BASE_URL: this.url,
      EKUAIBAO_APP_KEY: KEYS.appKey,
      EKUAIBAO_APP_SECURITY: KEYS.appSecurity,
    };
  }

  /** Oldest first, and with the deleted ones. */
  get documents(): Document[] {
    return this.store.all;
  }

  document(code: string): Document {
    return this.store.find((document) => document.code === code);
  }

  template(id: string): Template {
    const template = this.company.templates.find((each) => each.id === id);
    if (!template) throw new Error(`The simulator has no template ${id}.`);
    return template;
  }

  /** The id that a new document has to name. */
  versionOf(templateId: string): string {
    return versionedId(this.template(templateId));
  }

  callsTo(...routes: RouteName[]): Call[] {
    return this.calls.filter((call) => routes.some((route) => route === call.route));
  }

  /** Spoils the next calls to a route. */
  fail(route: RouteName, fault: Fault, times = 1): void {
    for (let count = 0; count < times; count++) this.faults.plan(route, fault);
  }

  /** Holds the next call to a route until it is released, before or after it has had its effect. */
  hold(route: RouteName, when: 'before' | 'after' = 'after'): Hold {
    return this.faults.hold(route, when);
  }

  failAtRandom(random: RandomFaults<RouteName>): void {
    this.faults.scatter(random);
  }

  /** Ends every fault, and lets any late write land. */
  recover(): void {
    this.down = false;
    this.faults.clear();
    this.store.nextOutcomes.length = 0;
    this.landLateWrites();
  }

  expireTokens(): void {
    this.tokens.expireAll();
  }

  /** Saves a new version, as an admin would. */
  editTemplate(id: string, { add = [], remove = [], alter = {}, ...rest }: TemplateEdit = {}): void {
    const template = Object.assign(this.template(id), rest);
    const kept = template.fields.filter(({ name }) => !remove.includes(name));
    template.fields = [...kept.map((field) => ({ ...field, ...alter[field.name] })), ...add];
    template.version++;
  }

  /** The next submission is answered as usual, and then bounces, or stays `pending`. */
  endNextSubmitAs(state: Extract<State, 'rejected' | 'draft' | 'pending'>): void {
    this.store.nextOutcomes.push(state);
  }

  /** Saves a draft with no call, as a write does that was long on its way. */
  save(form: Json): Document {
    return this.store.create(form, { isCommit: false, isUpdate: false });
  }

  /** Passes one step. After the last, the document is `paid`. */
  approve(code: string): void {
    this.store.approve(this.document(code));
  }

  reject(code: string, comment: string): void {
    this.store.reject(this.document(code), comment);
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname: path, searchParams: query } = new URL(request.url ?? '/', this.url);
    const body = await readBody(request);
    if (this.down) return void response.destroy();
    if (path === LINK_PATH) {
      const { status, html } = this.links.open(query.get('accessToken') ?? '');
      return send(response, { status, body: html }, 'text/html');
    }

    const call: Call = { route: 'unknown', path, query: Object.fromEntries(query), body };
    this.calls.push(call);
    for (const [name, route] of Object.entries(this.routes) as [RouteName, Route][]) {
      const id = idIn(route, request.method ?? '', path);
      if (id === undefined) continue;
      call.route = name;
      return this.deliver(name, call, response, () => {
        if (!route.open) this.tokens.check(query);
        return route.answer({ id, query, body });
      });
    }
    send(response, notFound());
  }

  private async deliver(
    route: RouteName,
    call: Call,
    response: ServerResponse,
    answer: () => unknown,
  ): Promise<void> {
    const run = (): Reply => {
      try {
        // A copy, so that a reply which is held shows things as they were.
        return { status: 200, body: structuredClone(answer()) };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        call.refusal = error.message;
        return error;
      }
    };

    const trouble = this.faults.next(route);
    if (typeof trouble === 'object') {
      const reply = trouble.when === 'after' ? run() : undefined;
      await trouble.pass();
      return send(response, reply ?? run());
    }

    call.fault = trouble;
    if (trouble === 'expired-token') this.expireTokens();
    if (trouble === 'error-before') return send(response, BAD_GATEWAY);
    if (trouble === 'late-write') this.lateWrites.push(run);
    if (trouble === 'late-write' || trouble === 'drop-before') return void response.destroy();

    const reply = run();
    this.landLateWrites();
    if (trouble === 'drop-after') response.destroy();
    else if (trouble !== 'hang-after') send(response, trouble === 'error-after' ? SERVER_ERROR : reply);
  }

  private landLateWrites(): void {
    for (const write of this.lateWrites.splice(0)) write();
  }
}
