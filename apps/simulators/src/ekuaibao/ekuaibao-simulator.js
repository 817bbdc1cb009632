import { once } from 'node:events';
import { createServer } from 'node:http';
import { Company, versionedId } from './company/company.js';
import { Documents } from './documents.js';
import { Faults } from './faults.js';
import { idIn, readBody, send } from './http.js';
import { LINK_PATH, Links } from './links.js';
import { accessRoutes } from './routes/access.js';
import { directoryRoutes } from './routes/directories.js';
import { documentRoutes } from './routes/documents.js';
import { templateRoutes } from './routes/templates.js';
import { KEYS, Tokens } from './tokens.js';
import { bareRefusal, notFound, Refusal } from './wire.js';
const SERVER_ERROR = new Refusal(500, '服务器内部错误');
const BAD_GATEWAY = bareRefusal(502, '502 Bad Gateway');
/** A strict stand-in for Ekuaibao's open API, on a loopback port. It keeps everything in memory. */
export class EkuaibaoSimulator {
  constructor() {
    this.company = new Company();
    this.tokens = new Tokens();
    this.calls = [];
    /** While it is set, every connection is dropped. */
    this.down = false;
    this.url = '';
    this.store = new Documents(this.company);
    this.links = new Links(this.company, this.store);
    this.faults = new Faults();
    this.lateWrites = [];
    this.routes = {
      ...accessRoutes(this.tokens, this.links, () => this.url),
      ...templateRoutes(this.company),
      ...directoryRoutes(this.company),
      ...documentRoutes(this.company, this.store),
    };
    this.server = createServer((request, response) => {
      this.serve(request, response).catch((error) => send(response, new Refusal(500, String(error))));
    });
  }
  static async start() {
    const simulator = new EkuaibaoSimulator();
    // To close an idle connection just as a call sets out on it would be a fault that nobody switched on.
    simulator.server.keepAliveTimeout = 0;
    await once(simulator.server.listen(0, '127.0.0.1'), 'listening');
    simulator.url = `http://127.0.0.1:${simulator.server.address().port}`;
    return simulator;
  }
  async stop() {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }
  /** The settings that connect Atrium to it. */
  get environment() {
    return {
      EKUAIBAO_BASE_URL: this.url,
      EKUAIBAO_APP_KEY: KEYS.appKey,
      EKUAIBAO_APP_SECURITY: KEYS.appSecurity,
    };
  }
  /** Oldest first, and with the deleted ones. */
  get documents() {
    return this.store.all;
  }
  document(code) {
    return this.store.find((document) => document.code === code);
  }
  template(id) {
    const template = this.company.templates.find((each) => each.id === id);
    if (!template) throw new Error(`The simulator has no template ${id}.`);
    return template;
  }
  /** The id that a new document has to name. */
  versionOf(templateId) {
    return versionedId(this.template(templateId));
  }
  callsTo(...routes) {
    return this.calls.filter((call) => routes.some((route) => route === call.route));
  }
  /** Spoils the next calls to a route. */
  fail(route, fault, times = 1) {
    for (let count = 0; count < times; count++) this.faults.plan(route, fault);
  }
  /** Holds the next call to a route until it is released, before or after it has had its effect. */
  hold(route, when = 'after') {
    return this.faults.hold(route, when);
  }
  failAtRandom(random) {
    this.faults.scatter(random);
  }
  /** Ends every fault, and lets any late write land. */
  recover() {
    this.down = false;
    this.faults.clear();
    this.store.nextOutcomes.length = 0;
    this.landLateWrites();
  }
  expireTokens() {
    this.tokens.expireAll();
  }
  /** Saves a new version, as an admin would. */
  editTemplate(id, { add = [], remove = [], alter = {}, ...rest } = {}) {
    const template = Object.assign(this.template(id), rest);
    const kept = template.fields.filter(({ name }) => !remove.includes(name));
    template.fields = [...kept.map((field) => ({ ...field, ...alter[field.name] })), ...add];
    template.version++;
  }
  /** The next submission is answered as usual, and then bounces, or stays `pending`. */
  endNextSubmitAs(state) {
    this.store.nextOutcomes.push(state);
  }
  /** Saves a draft with no call, as a write does that was long on its way. */
  save(form) {
    return this.store.create(form, { isCommit: false, isUpdate: false });
  }
  /** Passes one step. After the last, the document is `paid`. */
  approve(code) {
    this.store.approve(this.document(code));
  }
  reject(code, comment) {
    this.store.reject(this.document(code), comment);
  }
  async serve(request, response) {
    const { pathname: path, searchParams: query } = new URL(request.url ?? '/', this.url);
    const body = await readBody(request);
    if (this.down) return void response.destroy();
    if (path === LINK_PATH) {
      const { status, html } = this.links.open(query.get('accessToken') ?? '');
      return send(response, { status, body: html }, 'text/html');
    }
    const call = { route: 'unknown', path, query: Object.fromEntries(query), body };
    this.calls.push(call);
    for (const [name, route] of Object.entries(this.routes)) {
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
  async deliver(route, call, response, answer) {
    const run = () => {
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
  landLateWrites() {
    for (const write of this.lateWrites.splice(0)) write();
  }
}
