import { randomBytes } from 'node:crypto';
/** Logins never time out here: they end when a test or the student ends them. */
export class Sessions {
  constructor() {
    this.open = new Map();
  }
  start(student) {
    const session = { student, userId: student.id + 90_000, token: randomBytes(20).toString('hex') };
    this.open.set(session.token, session);
    return session;
  }
  /** Every value that the cookie has ever had is good. */
  of(cookies) {
    const sealed = Buffer.from(cookies.bip_session ?? '', 'base64').toString();
    return this.open.get(/"value":"(\w+)"/.exec(sealed)?.[1] ?? '');
  }
  end(session) {
    this.open.delete(session.token);
  }
  endAll() {
    this.open.clear();
  }
}
/** What every response sets, in new text each time. A guest gets them too. */
export function rotatedCookies(session) {
  const attributes = 'Max-Age=7200; path=/; samesite=lax';
  return [
    `XSRF-TOKEN=${seal('csrf')}; ${attributes}`,
    `bip_session=${seal(session?.token ?? 'guest')}; ${attributes}; httponly`,
  ];
}
/** What a browser holds after logging in. The wiki's id is that of a different student. */
export function loginCookies(session) {
  const { id, name } = session.student;
  return [
    ...rotatedCookies(session),
    `wiki_wiki_UserID=${id + 7}; path=/; httponly`,
    `wiki_wiki_UserName=${encodeURIComponent(name)}; path=/; httponly`,
    `app_forward_auth=${randomBytes(24).toString('base64url')}; path=/; httponly`,
  ];
}
export function cookieHeader(session) {
  return loginCookies(session)
    .map((cookie) => cookie.replace(/;.*/, ''))
    .join('; ');
}
function seal(value) {
  const envelope = {
    iv: randomBytes(16).toString('base64'),
    value,
    mac: randomBytes(32).toString('hex'),
    tag: '',
  };
  return encodeURIComponent(Buffer.from(JSON.stringify(envelope)).toString('base64'));
}
