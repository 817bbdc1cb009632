import { escapeHtml, html, json, redirect } from './http.js';
export const LOGIN_PATH = '/nova/login';
/** The ways in which a portal says that the login is gone. */
export const EXPIRIES = [
  'unauthenticated',
  'empty-401',
  'login-redirect',
  'login-page',
  'proxy-redirect',
  'proxy-401',
  'csrf-mismatch',
];
/** Thrown to end a request with a failure. */
export class Refusal extends Error {
  constructor(failure) {
    super(failure);
    this.failure = failure;
  }
}
export function failureReply(failure, site, retryAfterS = 1) {
  const errorPage = (status, message) =>
    site.profile === 3 ? json({ message }, status) : html(message, `<h1>${escapeHtml(message)}</h1>`, status);
  switch (failure) {
    case 'unauthenticated':
      return json({ message: 'Unauthenticated.', ...(site.profile > 3 && { redirect: LOGIN_PATH }) }, 401);
    case 'empty-401':
      return { status: 401, body: '' };
    case 'login-redirect':
      return redirect(LOGIN_PATH);
    case 'login-page':
      return html('Log in', `<form method="post" action="${LOGIN_PATH}"><input name="email"></form>`);
    case 'proxy-redirect':
      return redirect(`${site.foreignOrigin}/oauth/authorize`, 307);
    case 'proxy-401':
      return { status: 401, body: 'Not authorized\n', headers: { 'content-type': 'text/plain' } };
    case 'csrf-mismatch':
      return json({ message: 'CSRF token mismatch.' }, 419);
    case 'forbidden':
      return errorPage(403, 'This action is unauthorized.');
    case 'not-found':
      return errorPage(404, 'Not Found');
    case 'bad-relation':
      return json({ message: 'Conflict' }, 409);
    case 'too-many':
      return json({ message: 'Too Many Attempts.' }, 429, {
        'retry-after': String(retryAfterS),
        'x-ratelimit-limit': '60',
        'x-ratelimit-remaining': '0',
        'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000) + retryAfterS),
      });
    case 'server-error':
      return json({ message: 'Server Error' }, 500);
  }
}
