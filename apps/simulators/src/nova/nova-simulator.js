import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { parseCookie } from 'cookie';
import { Api } from './api.js';
import { STUDENTS } from './college/people.js';
import { failureReply, LOGIN_PATH, Refusal } from './failures.js';
import { redirect } from './http.js';
import { HOME_PATH, loginPage, LOGOUT_PATH, Pages } from './pages.js';
import { cookieHeader, loginCookies, rotatedCookies, Sessions } from './sessions.js';
import { Site } from './site.js';
/** A stand-in for a college portal on Laravel Nova, on a loopback port. It keeps everything in memory. */
export class NovaSimulator extends Site {
  constructor() {
    super(...arguments);
    this.requests = [];
    this.url = '';
    this.latencyMs = 0;
    this.retryAfterS = 1;
    /** The most requests that were ever being answered together. */
    this.mostAtOnce = 0;
    this.sessions = new Sessions();
    this.traps = [];
    this.answering = 0;
    this.server = createServer((request, response) => {
      this.serve(request, response).catch((error) => response.writeHead(500).end(String(error)));
    });
  }
  static async start() {
    const simulator = new NovaSimulator();
    // To close an idle connection just as a request sets out on it would be a fault that nobody switched on.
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
    return { BIP_BASE_URL: this.url };
  }
  student(id = STUDENTS.demo) {
    const student = this.data.students.find((each) => each.id === id);
    if (!student) throw new Error(`The simulator has no student ${id}.`);
    return student;
  }
  /** A new login's Cookie header. */
  login(studentId) {
    return cookieHeader(this.sessions.start(this.student(studentId)));
  }
  /** Ends every login. Without `as`, the portal says so as its version does. */
  expire(as) {
    this.sessions.endAll();
    this.expiry = as;
  }
  /** Answers this many more requests first. */
  expireAfter(requests, as) {
    let left = requests;
    this.before({ times: requests + 1 }, () => {
      if (left-- === 0) this.expire(as);
    });
  }
  fail(trouble, match = {}) {
    this.traps.push({ times: 1, ...match, spring: () => trouble });
  }
  /** The page fails however often it is asked for. */
  losePage(resource, page) {
    this.fail('server-error', { resource, page, times: Infinity });
  }
  /** Acts just before a request is answered, as to insert a row in the middle of a scan. */
  before(match, act) {
    this.traps.push({ times: 1, ...match, spring: () => void act() });
  }
  /** Adds a newest row, which is like the last one but for `values`. */
  insert(resource, values = {}) {
    const rows = this.rowsOf(resource);
    const id = (rows.at(-1)?.id ?? 0) + 1;
    rows.push({ ...rows.at(-1), ...values, id });
    return id;
  }
  delete(resource, id) {
    const rows = this.rowsOf(resource);
    const index = rows.findIndex((row) => row.id === id);
    if (index >= 0) rows.splice(index, 1);
  }
  /** Puts back the data and every switch but the profile, and empties the log. Logins stay. */
  reset() {
    Object.assign(this, new Site(this.today), { profile: this.profile });
    this.requests.length = this.traps.length = this.latencyMs = this.mostAtOnce = 0;
    this.retryAfterS = 1;
    this.expiry = undefined;
  }
  async serve(incoming, response) {
    const { pathname: path, searchParams } = new URL(incoming.url ?? '/', this.url);
    const { method = 'GET', headers } = incoming;
    const cookies = parseCookie(headers.cookie ?? '', { decode: (value) => value });
    const query = Object.fromEntries(searchParams);
    const request = { method, path, query, headers, cookies, setCookies: [] };
    this.requests.push(request);
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.answering);
    response.on('close', () => this.answering--);
    const form = new URLSearchParams(await text(incoming));
    if (this.latencyMs) await delay(this.latencyMs);
    const trouble = this.springTraps(request);
    if (trouble === 'hang') return;
    if (trouble === 'drop') return void response.destroy();
    const session = this.sessions.of(parseCookie(headers.cookie ?? ''));
    request.setCookies = rotatedCookies(session);
    const reply = this.refusing(() => {
      if (trouble) throw new Refusal(trouble);
      return method === 'GET' || method === 'HEAD'
        ? this.get(request, session)
        : this.post(request, session, form);
    });
    request.status = reply.status;
    response.writeHead(reply.status, { ...reply.headers, 'set-cookie': request.setCookies }).end(reply.body);
  }
  refusing(answer) {
    try {
      return answer();
    } catch (error) {
      if (error instanceof Refusal) return failureReply(error.failure, this, this.retryAfterS);
      throw error;
    }
  }
  springTraps({ path, query }) {
    for (const trap of this.traps) {
      if (trap.times === 0 || (trap.resource && path !== `/nova-api/${trap.resource}`)) continue;
      if (trap.page && trap.page !== Number(query.page ?? 1)) continue;
      trap.times--;
      const trouble = trap.spring();
      if (trouble) return trouble;
    }
    return undefined;
  }
  get({ path, query, headers }, session) {
    const parameters = new URLSearchParams(query);
    const [root, ...parts] = path.split('/').filter(Boolean);
    if (root === undefined) return redirect(HOME_PATH);
    if (path === LOGIN_PATH) return loginPage(this, parameters);
    if (root !== 'nova' && root !== 'nova-api') throw new Refusal('not-found');
    if (session) {
      return root === 'nova'
        ? new Pages(this, session, parameters).answer(parts)
        : new Api(this, session.student.id, parameters).answer(parts);
    }
    if (this.expiry) throw new Refusal(this.expiry);
    if (root === 'nova') return redirect(`${LOGIN_PATH}?next=${encodeURIComponent(path)}`);
    if (headers.accept?.includes('json')) throw new Refusal('unauthenticated');
    throw new Refusal(this.profile === 3 ? 'login-redirect' : 'empty-401');
  }
  /** Logging in and out is all that can be written. */
  post(request, session, form) {
    if (request.path !== LOGIN_PATH && request.path !== LOGOUT_PATH) throw new Refusal('csrf-mismatch');
    if (session) this.sessions.end(session);
    const student = this.data.students.find(({ email }) => email === form.get('email')?.trim());
    if (!student) return redirect(LOGIN_PATH);
    request.setCookies = loginCookies(this.sessions.start(student));
    const next = form.get('next') ?? '';
    return redirect(/^\/nova\/[\w/-]+$/.test(next) ? next : HOME_PATH);
  }
}
