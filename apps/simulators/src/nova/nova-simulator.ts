import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { parseCookie } from 'cookie';
import { close, listen } from '../loopback.js';
import { Api } from './api.js';
import type { College, UriKey } from './college/college.js';
import { type Student, STUDENTS } from './college/people.js';
import { type Expiry, type Failure, failureReply, LOGIN_PATH, Refusal } from './failures.js';
import { redirect, type Reply } from './http.js';
import { HOME_PATH, loginPage, LOGOUT_PATH, Pages } from './pages.js';
import { cookieHeader, loginCookies, rotatedCookies, type Session, Sessions } from './sessions.js';
import { Site } from './site.js';

export interface NovaRequest {
  method: string;
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  /** As they were sent, still percent-encoded. */
  cookies: Record<string, string | undefined>;
  /** The response's `Set-Cookie` lines. */
  setCookies: string[];
  status?: number;
}

/** Picks requests: by default, every one. */
export interface Match {
  /** The list of this resource. */
  resource?: UriKey;
  page?: number;
  /** How many of them, 1 by default. */
  times?: number;
}

/** `drop` closes the connection, and `hang` never answers. */
type Trouble = Failure | 'drop' | 'hang';

interface Trap extends Match {
  times: number;
  spring: () => Trouble | void;
}

/** A stand-in for a college portal on Laravel Nova, on a loopback port. It keeps everything in memory. */
export class NovaSimulator extends Site {
  readonly requests: NovaRequest[] = [];
  url = '';
  latencyMs = 0;
  retryAfterS = 1;
  /** The most requests that were ever being answered together. */
  mostAtOnce = 0;

  private readonly sessions = new Sessions();
  private traps: Trap[] = [];
  private expiry: Expiry | undefined;
  private answering = 0;
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error: unknown) => response.writeHead(500).end(String(error)));
  });

  static async start(today?: string): Promise<NovaSimulator> {
    const simulator = new NovaSimulator(today);
    simulator.url = await listen(simulator.server);
    return simulator;
  }

  stop(): Promise<void> {
    return close(this.server);
  }

  /** The settings that connect Atrium to it. */
  get environment(): Record<string, string> {
    return { BIP_BASE_URL: this.url };
  }

  student(id: number = STUDENTS.demo): Student {
    const student = this.data.students.find((each) => each.id === id);
    if (!student) throw new Error(`The simulator has no student ${id}.`);
    return student;
  }

  /** A new login's Cookie header. */
  login(studentId?: number): string {
    return cookieHeader(this.sessions.start(this.student(studentId)));
  }

  /** Ends every login. Without `as`, the portal says so as its version does. */
  expire(as?: Expiry): void {
    this.sessions.endAll();
    this.expiry = as;
  }

  /** Answers this many more requests first. */
  expireAfter(requests: number, as?: Expiry): void {
    let left = requests;
    this.before({ times: requests + 1 }, () => {
      if (left-- === 0) this.expire(as);
    });
  }

  fail(trouble: Trouble, match: Match = {}): void {
    this.traps.push({ times: 1, ...match, spring: () => trouble });
  }

  /** The page fails however often it is asked for. */
  losePage(resource: UriKey, page: number): void {
    this.fail('server-error', { resource, page, times: Infinity });
  }

  /** Acts just before a request is answered, as to insert a row in the middle of a scan. */
  before(match: Match, act: () => unknown): void {
    this.traps.push({ times: 1, ...match, spring: () => void act() });
  }

  /** Adds a newest row, which is like the last one but for `values`. */
  insert<Key extends UriKey>(resource: Key, values: Partial<College[Key][number]> = {}): number {
    const rows = this.rowsOf(resource);
    const id = (rows.at(-1)?.id ?? 0) + 1;
    rows.push({ ...rows.at(-1), ...values, id });
    return id;
  }

  delete(resource: UriKey, id: number): void {
    const rows = this.rowsOf(resource);
    const index = rows.findIndex((row) => row.id === id);
    if (index >= 0) rows.splice(index, 1);
  }

  /** Puts back the data and every switch but the profile and the zone, and empties the log. Logins stay. */
  reset(): void {
    Object.assign(this, new Site(this.today), { profile: this.profile, timeZone: this.timeZone });
    this.requests.length = this.traps.length = this.latencyMs = this.mostAtOnce = 0;
    this.retryAfterS = 1;
    this.expiry = undefined;
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname: path, searchParams } = new URL(incoming.url ?? '/', this.url);
    const { method = 'GET', headers } = incoming;
    const cookies = parseCookie(headers.cookie ?? '', { decode: (value) => value });
    const query = Object.fromEntries(searchParams);
    const request: NovaRequest = { method, path, query, headers, cookies, setCookies: [] };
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

  private refusing(answer: () => Reply): Reply {
    try {
      return answer();
    } catch (error) {
      if (error instanceof Refusal) return failureReply(error.failure, this, this.retryAfterS);
      throw error;
    }
  }

  private springTraps({ path, query }: NovaRequest): Trouble | undefined {
    for (const trap of this.traps) {
      if (trap.times === 0 || (trap.resource && path !== `/nova-api/${trap.resource}`)) continue;
      if (trap.page && trap.page !== Number(query.page ?? 1)) continue;
      trap.times--;
      const trouble = trap.spring();
      if (trouble) return trouble;
    }
    return undefined;
  }

  private get({ path, query, headers }: NovaRequest, session: Session | undefined): Reply {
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
  private post(request: NovaRequest, session: Session | undefined, form: URLSearchParams): Reply {
    if (request.path !== LOGIN_PATH && request.path !== LOGOUT_PATH) throw new Refusal('csrf-mismatch');
    if (session) this.sessions.end(session);
    const student = this.data.students.find(({ email }) => email === form.get('email')?.trim());
    if (!student) return redirect(LOGIN_PATH);

    request.setCookies = loginCookies(this.sessions.start(student));
    const next = form.get('next') ?? '';
    return redirect(/^\/nova\/[\w/-]+$/.test(next) ? next : HOME_PATH);
  }
}
