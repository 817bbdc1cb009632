import { generateKeyPairSync } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { Atrium, PASSWORD, runCommand } from '../support/atrium.js';
import { audited } from '../support/audit.js';
import type { Client } from '../support/client.js';
import { CompanyProvider } from '../support/company-provider.js';
import { Browser } from '../support/oauth.js';
import { create, general } from '../support/requisitions.js';
import { STAFF, startWithTenant, type Tenant } from '../support/tenant.js';

const ROUTE = '/api/company-sign-in';

let company: CompanyProvider;
let tenant: Tenant;
let atrium: Atrium;
let admin: Client;

beforeAll(async () => {
  company = await CompanyProvider.start();
  tenant = await startWithTenant({ ...company.environment, OIDC_NAME: 'Acme ID' });
  atrium = tenant.atrium;
  admin = await atrium.admin();
  company.admit(atrium.url);
});
afterEach(() => {
  company.intercept = undefined;
  company.admit(atrium.url);
});
afterAll(() => Promise.all([tenant.stop(), company.stop()]));

function person(claims: object = {}) {
  const subject = `subject-${company.people.size}`;
  company.people.set(subject, claims);
  return subject;
}
const verified = (email: string) => ({ email, email_verified: true });

/** Goes as far as the provider's redirect to Atrium. */
async function atProvider(subject: string, { user = atrium.anonymous(), path = ROUTE, body = {} } = {}) {
  const client = user.with({});
  const authorization = new URL((await client.ok('POST', path, body)).redirect_to);
  const browser = new Browser(atrium.anonymous());
  const loginPage = await browser.redirectFrom(authorization);
  const callback = await browser.redirectFrom(
    await browser.redirectFrom(new URL(`?person=${subject}`, loginPage)),
  );
  return { authorization, callback, cookie: client.headers.cookie! };
}

async function comeBack({ callback, cookie }: { callback: URL; cookie: string }, server = atrium) {
  const response = await fetch(server.url + callback.pathname + callback.search, {
    redirect: 'manual',
    headers: { cookie, connection: 'close' },
  });
  const page = new URL(response.headers.get('location')!);
  const login = response.headers.getSetCookie().find((line) => line.startsWith('access_token='));
  return {
    page: page.href,
    outcome: login ? 'logged in' : page.searchParams.get('company_sign_in'),
    user: server.anonymous().with({ cookie: login?.split(';')[0] ?? '' }),
  };
}

const signIn = async (...args: Parameters<typeof atProvider>) => comeBack(await atProvider(...args));
const attaching = (user: Client) => ({ user, path: `${ROUTE}/attach`, body: { password: PASSWORD } });

/** Signs in, and returns the user as an admin sees them. */
async function userOf(subject: string) {
  const { id } = await (await signIn(subject)).user.ok('GET', '/api/me');
  return (await admin.ok('GET', '/api/admin/users')).find((user: any) => user.id === id);
}

describe('a sign-in', () => {
  test('makes a user with no password once, and returns to the page', async () => {
    expect(await atrium.anonymous().ok('GET', ROUTE)).toEqual({ enabled: true, name: 'Acme ID' });
    const subject = person({ preferred_username: 'sample', name: '示例用户' });
    const { page, user } = await signIn(subject, { body: { return_to: '/files/1?tab=a%20b#top' } });
    expect(page).toBe(`${atrium.url}/files/1?tab=a%20b#top`);
    const profile = await user.ok('GET', '/api/me');
    expect(profile).toMatchObject({
      username: 'sample',
      display_name: '示例用户',
      is_admin: false,
      has_password: false,
      company_sign_in: true,
    });
    expect(
      (await atrium.anonymous().call('POST', '/api/login', { username: 'sample', password: '' })).status,
    ).toBe(401);

    company.people.set(subject, { preferred_username: 'renamed' });
    expect(await userOf(subject)).toMatchObject(profile);
  });

  test('never takes over a user by name or e-mail', async () => {
    const claims = { preferred_username: 'Admin', ...verified('wangwu@example.com') };
    await tenant.newEmployee(claims.email);
    expect(await userOf(person(claims))).toMatchObject({ username: 'Admin-2', is_admin: false });
    expect(await userOf(person(claims))).toMatchObject({ username: 'Admin-3', is_admin: false });
  });

  test('makes one user when it happens twice at once', async () => {
    const subject = person();
    const [first, second] = await Promise.all([userOf(subject), userOf(subject)]);
    expect(first.id).toBe(second.id);
  });

  test('is refused to a disabled user, and to one whom the provider refuses', async () => {
    const subject = person();
    await admin.ok('PUT', `/api/admin/users/${(await userOf(subject)).id}/toggle`);
    expect((await signIn(subject)).outcome).toBe('disabled');
    const { page } = await signIn('nobody', { body: { return_to: '/files' } });
    expect(page).toBe(`${atrium.url}/files?company_sign_in=denied`);
  });

  test('ends only in the browser that began it, and only once', async () => {
    const [mine, other] = [await atProvider(person()), await atProvider(person())];
    for (const cookie of ['', other.cookie, `${mine.cookie}x`])
      expect((await comeBack({ ...mine, cookie })).outcome).toBe('expired');

    const swapped = new URL(mine.callback);
    swapped.searchParams.set('code', other.callback.searchParams.get('code')!);
    expect((await comeBack({ ...mine, callback: swapped })).outcome).toBe('expired');
    expect((await comeBack(mine)).outcome).toBe('logged in');
    expect((await comeBack(mine)).outcome).toBe('expired');
  });

  test('refuses an ID token that the published key did not sign', async () => {
    const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).publicKey.export({ format: 'jwk' });
    const [published] = ((await (await fetch(`${company.issuer}/jwks`)).json()) as any).keys;
    const keys = JSON.stringify({ keys: [{ ...published, ...key }] });
    company.intercept = ({ url }, response) =>
      url === '/jwks' && Boolean(response.setHeader('content-type', 'application/json').end(keys));
    expect((await signIn(person())).outcome).toBe('failed');
  });

  test.each(['https://other.example', '//other.example', '/\\other.example', '/\t/other.example'])(
    'does not return to %j',
    async (return_to) => {
      const { status, body } = await atrium.anonymous().call('POST', ROUTE, { return_to });
      expect([status, body.error.message]).toEqual([400, expect.stringContaining('return_to')]);
    },
  );

  test('says that the provider is down, and passwords still work', async () => {
    const begun = await atProvider(person());
    company.intercept = ({ socket }) => Boolean(socket.destroy());
    expect((await comeBack(begun)).outcome).toBe('unreachable');
    company.intercept = (_, response) => Boolean(response.writeHead(503).end());
    expect(await atrium.anonymous().with({ 'accept-language': 'zh' }).call('POST', ROUTE, {})).toMatchObject({
      status: 502,
      body: { error: { code: 'SIGN_IN_UNREACHABLE', message: expect.stringContaining('使用密码登录') } },
    });
    expect(await (await atrium.login('admin')).ok('GET', '/api/me')).toMatchObject({ is_admin: true });
  });

  test('works with a provider that takes only HTTP Basic, or has no userinfo', async () => {
    company.admit(atrium.url, {
      clientAuthMethods: ['client_secret_basic'],
      features: { devInteractions: { enabled: false }, userinfo: { enabled: false } },
    });
    expect(await userOf(person(verified('lisi@example.com')))).toMatchObject({
      ekuaibao_staff: 'lisi@example.com',
    });
  });

  test('can be finished by another server, which may admit only some e-mail domains', async () => {
    const other = await Atrium.start({ ...atrium.env, OIDC_EMAIL_DOMAINS: 'example.org, Example.com' });
    const outcomeOf = async (claims: object) =>
      (await comeBack(await atProvider(person(claims)), other)).outcome;
    try {
      expect(await outcomeOf(verified('a@example.com'))).toBe('logged in');
      expect(await outcomeOf(verified('a@not-example.com'))).toBe('wrong_domain');
      expect(await outcomeOf({ email: 'a@example.com' })).toBe('wrong_domain');
    } finally {
      await other.stop();
    }
  });
});

describe('the link to an employee', () => {
  const refusalOf = async (claims: object) => {
    const { user } = await signIn(person(claims));
    const { status, body } = await user.call('GET', '/api/expense/documents');
    return `${status} ${body.error.message}`;
  };

  test('comes from a verified e-mail, so that a new user can make a requisition at once', async () => {
    const { user } = await signIn(person(verified('ZhangSan@example.com')));
    const { document } = await create(user, general('显示器'));
    expect(tenant.simulator.document(document.code)).toMatchObject({ ownerId: STAFF.employee });
  });

  test('waits until the e-mail is verified', async () => {
    const unverified = { email: 'lisi@example.com', email_verified: false };
    expect(await refusalOf(unverified)).toMatch(/^409 .*not linked/);
    const subject = person(unverified);
    expect((await userOf(subject)).ekuaibao_staff).toBeNull();
    company.people.set(subject, verified('lisi@example.com'));
    expect((await userOf(subject)).ekuaibao_staff).toBe('lisi@example.com');
  });

  test('needs exactly one employee with exactly that e-mail', async () => {
    expect(await refusalOf(verified('san@example.com'))).toMatch(/^409 .*does not know/);
    for (const twin of tenant.simulator.company.staff.slice(20, 22)) twin.email = 'shared@example.com';
    expect(await refusalOf(verified('shared@example.com'))).toMatch(/^409 .*more than one/);
  });

  test('stays as an admin has set it, or removed it', async () => {
    const subject = person(verified('lisi@example.com'));
    const { id } = await userOf(subject);
    for (const ekuaibao_staff of [STAFF.manager, null, null]) {
      await admin.ok('PUT', `/api/admin/users/${id}`, { ekuaibao_staff });
      expect(await userOf(subject)).toMatchObject({ ekuaibao_staff });
    }
  });
});

describe('a user with a password', () => {
  const linkOf = async (userId: number) =>
    (await admin.ok('GET', '/api/admin/users')).find(({ id }) => id === userId).ekuaibao_staff;

  test('attaches their company account, until an admin detaches it', async () => {
    const user = await atrium.newUser();
    const subject = person(verified('lisi@example.com'));
    const begun = await atProvider(subject, attaching(user));
    expect(begun.authorization.searchParams.get('prompt')).toBe('login');
    expect((await comeBack(begun)).outcome).toBe('attached');
    expect(await userOf(subject)).toMatchObject({
      id: user.id,
      has_password: true,
      ekuaibao_staff: 'lisi@example.com',
    });
    expect((await signIn(subject, attaching(await atrium.newUser()))).outcome).toBe('taken');

    await admin.ok('DELETE', `/api/admin/users/${user.id}/company-sign-in`);
    expect((await user.call('GET', '/api/me')).status).toBe(401);
    expect((await userOf(subject)).id).not.toBe(user.id);
    expect(await linkOf(user.id)).toBeNull();
  });

  test('does not stay the employee of a company account that they replace', async () => {
    const user = await atrium.newUser();
    await signIn(person(verified('lisi@example.com')), attaching(user));
    expect((await signIn(person(), attaching(user))).outcome).toBe('attached');
    expect(await linkOf(user.id)).toBeNull();

    await admin.ok('PUT', `/api/admin/users/${user.id}`, { ekuaibao_staff: STAFF.manager });
    await signIn(person(verified('lisi@example.com')), attaching(user));
    expect(await linkOf(user.id)).toBe(STAFF.manager);
  });

  test('cannot attach with a wrong password, or after logging out', async () => {
    const user = await atrium.newUser();
    expect((await user.call('POST', `${ROUTE}/attach`, { password: 'wrong' })).body.error.code).toBe(
      'WRONG_PASSWORD',
    );
    const begun = await atProvider(person(), attaching(user));
    await user.ok('POST', '/api/logout');
    expect((await comeBack(begun)).outcome).toBe('expired');
  });
});

test('the audit log has sign-ins, their failures, and who attached or detached an account', async () => {
  const subject = person({ preferred_username: 'audited' });
  const { id } = await userOf(subject);
  await admin.ok('PUT', `/api/admin/users/${id}/toggle`);
  await signIn(subject);
  await admin.ok('DELETE', `/api/admin/users/${id}/company-sign-in`);
  const other = await atrium.newUser();
  await signIn(subject, attaching(other));

  const entries = await audited(atrium, { username: 'audited' });
  expect(entries.map(({ actor, action, details }) => [actor, action, details.code])).toEqual([
    ['audited', 'user.add', undefined],
    ['audited', 'login.company', undefined],
    ['admin', 'user.disable', undefined],
    [null, 'login.company', 'SIGN_IN_DISABLED'],
    ['admin', 'user.detach_company', undefined],
  ]);
  expect((await audited(atrium)).at(-1)).toMatchObject({
    actor: other.username,
    action: 'user.attach_company',
    details: { subject },
  });
});

describe('atrium doctor', () => {
  const doctor = (env: object) => runCommand(['doctor'], { ...company.environment, ...env });

  test('tries the provider and the secret, and gives the redirect URI', async () => {
    const { status, stdout } = await doctor({ PUBLIC_URL: atrium.url });
    expect(status).toBe(0);
    expect(stdout).toContain('accepts the client id and secret');
    expect(stdout).toContain(`${atrium.url}${ROUTE}/callback`);
  });

  test.each([
    ['OIDC_CLIENT_SECRET', () => 'wrong-secret'],
    ['OIDC_ISSUER', () => `${company.issuer}/wrong`],
  ])('names a wrong %s, and shows no secret', async (name, value) => {
    const { status, stdout, stderr } = await doctor({ [name]: value() });
    expect(status).toBe(1);
    expect(stdout).toMatch(new RegExp(`failed +Check .*${name}`));
    expect(stdout + stderr).not.toMatch(/wrong-secret|client\+secret/);
  });
});
