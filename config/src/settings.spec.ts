import { expect, test } from '@jest/globals';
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

test('company sign-in needs all three of its settings, and keeps its secret', () => {
  const two = { OIDC_ISSUER: 'https://sso.example.com', OIDC_CLIENT_ID: 'atrium' };
  expect(() => new Settings(two)).toThrow('Wrong setting. OIDC_CLIENT_SECRET: needed');
  expect(new Settings({ ...two, OIDC_CLIENT_SECRET: 'client-secret' }).secrets).toEqual(['client-secret']);
});

test('the secrets include a password inside an address', () => {
  const settings = new Settings({
    DATABASE_URL: 'postgres://atrium:db-password@127.0.0.1/atrium',
    LLM_INTERNAL_BASE_URL: 'http://127.0.0.1:8080/v1',
    LLM_INTERNAL_API_KEY: 'model-key',
  });
  expect(settings.secrets).toEqual(['model-key', 'db-password']);
});
