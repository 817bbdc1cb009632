import { expect, test } from '@jest/globals';
import { endpointVariables, variables } from './environment.js';
import { Settings } from './settings.js';

test('nothing is required, and no base URL means no model', () => {
  expect(new Settings({ LLM_EXTERNAL_API_KEY: 'key', PORT: '' })).toMatchObject({
    host: '127.0.0.1',
    port: 7860,
    endpoints: { internal: undefined, external: undefined },
  });
});

test.each([
  ['PORT', 'eighty'],
  ['OIDC_ISSUER', 'sso.example.com'],
  ['OIDC_ISSUER', 'https://sso.example.com/.well-known/openid-configuration'],
  ['OIDC_EMAIL_DOMAINS', '@example.com'],
  ['LLM_PROVIDER', 'cloud'],
  ['LLM_INTERNAL_BASE_URL', 'localhost:8080'],
  ['LLM_EXTERNAL_THINKING', 'maybe'],
])('a wrong %s is named', (name, value) => {
  expect(() => new Settings({ [name]: value })).toThrow(name);
});

const FREE_TEXT =
  /^(DATA_DIR|ADMIN_PASSWORD|OIDC_CLIENT_\w+|SANDBOX_(PYTHON|SOCKET)|EKUAIBAO_APP_\w+|CONTEXT_ROOTS|MCP_SERVERS_FILE|LLM_\w+_(MODEL|API_KEY))$/;
const NAMES = [
  ...Object.keys(variables.shape),
  ...Object.keys(endpointVariables.shape).flatMap((name) => [`LLM_INTERNAL_${name}`, `LLM_EXTERNAL_${name}`]),
];

test.each(NAMES.filter((name) => !FREE_TEXT.test(name)))(
  'nonsense in %s is named, and not quoted',
  (name) => {
    const load = () => new Settings({ [name]: 'x://hunter2 ：'.repeat(4) });
    expect(load).toThrow(new RegExp(`^Wrong setting. ${name}: `));
    expect(load).not.toThrow(/hunter2/);
  },
);

test('a password that would be read as a port is refused', () => {
  expect(() => new Settings({ DATABASE_URL: 'postgres://atrium:1234/56@db/atrium' })).toThrow('%-encoded');
});

test('company sign-in needs all three of its settings, and keeps its secret', () => {
  const two = { OIDC_ISSUER: 'https://sso.example.com', OIDC_CLIENT_ID: 'atrium' };
  expect(() => new Settings(two)).toThrow('Wrong setting. OIDC_CLIENT_SECRET: needed');
  expect(new Settings({ ...two, OIDC_CLIENT_SECRET: 'client-secret' }).secrets).toEqual(['client-secret']);
});

test('the secrets include a password inside an address', () => {
  const settings = new Settings({
    DATABASE_URL: 'postgres://atrium:db%2Fpassword@127.0.0.1/atrium',
    LLM_INTERNAL_BASE_URL: 'http://127.0.0.1:8080/v1',
    LLM_INTERNAL_API_KEY: 'model-key',
  });
  expect(settings.secrets).toEqual(['model-key', 'db%2Fpassword', 'db/password']);
});

test('listed databases get names, and their passwords are secrets in every spelling', () => {
  const settings = new Settings({
    CONTEXT_DATABASES:
      'postgres://u:one%2Ctwo@db/sales, 人事=postgresql://db/hr?password=three, sqlite:///srv/crm.db',
  });
  expect(settings.contextDatabases).toMatchObject([
    { name: 'sales', engine: 'postgresql' },
    { name: '人事', engine: 'postgresql' },
    { name: 'crm', engine: 'sqlite', address: '/srv/crm.db' },
  ]);
  expect(settings.secrets).toEqual(['one%2Ctwo', 'one,two', 'three']);
});

test.each(['mysql://u:hunter2@db/a', 'postgres://u:hunter2,more@db/a', 'a=one.db,a=two.db', 'files.db'])(
  'the databases %s are refused without being quoted',
  (CONTEXT_DATABASES) => {
    expect(() => new Settings({ CONTEXT_DATABASES })).toThrow(
      /^Wrong setting. CONTEXT_DATABASES: entry (?!.*hunter2)/,
    );
  },
);
