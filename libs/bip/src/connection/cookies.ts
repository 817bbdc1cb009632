import { parseSetCookie } from 'cookie';

/** By name, each value exactly as the portal set it. */
export type Cookies = Record<string, string>;

const BIP_SESSION = 'bip_session';
const WIKI_USER_NAME = 'wiki_wiki_UserName';

export const BIP_COOKIES = [
  BIP_SESSION,
  'XSRF-TOKEN',
  'wiki_wiki_UserID',
  WIKI_USER_NAME,
  'app_forward_auth',
];

/** Laravel names this cookie after the site. */
export const SESSION_COOKIE = /^[\w-]*[_-]session$/;

export const asReceived = { decode: (value: string): string => value };

/** `fetch` refuses any other value with an error that quotes it. */
export const fitsHeader = (value: string): boolean => /^[ -:<-~]*$/.test(value);

/** BIP's five. Other sessions are kept only for another Nova site, whose own cannot be told among them. */
export function loginCookies(all: Partial<Cookies>): Cookies {
  const isNeeded = (name: string): boolean =>
    BIP_COOKIES.includes(name) || (!all[BIP_SESSION] && SESSION_COOKIE.test(name));
  return Object.fromEntries(
    Object.entries(all).flatMap(([name, value]) => (value && isNeeded(name) ? [[name, value]] : [])),
  );
}

/** The cookies after a reply with these `Set-Cookie` headers. */
export function rotated(cookies: Cookies, setCookies: string[]): Cookies {
  const next = new Map(Object.entries(cookies));
  for (const header of setCookies) {
    const { name, value = '', maxAge, expires } = parseSetCookie(header, asReceived);
    const isRemoved = maxAge === undefined ? expires && expires.getTime() <= Date.now() : maxAge <= 0;
    if (isRemoved) next.delete(name);
    else if (fitsHeader(value)) next.set(name, value);
  }
  return loginCookies(Object.fromEntries(next));
}

export const cookieHeader = (cookies: Cookies): string =>
  Object.entries(cookies)
    .map(([name, value]) => `${name}=${value}`)
    .join('; ');

/** PHP encodes a cookie's value as it does a form's. */
export function wikiUserName(cookies: Cookies): string | null {
  return new URLSearchParams(`name=${cookies[WIKI_USER_NAME] ?? ''}`).get('name') || null;
}
