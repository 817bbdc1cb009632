import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { installedPath } from '@app/core';
import { expect, test } from '@jest/globals';
import { withoutSecrets } from './without-secrets.js';

/** Made here, so that no scanner takes this file for a leak. */
const madeUp = (length: number) => 'Zq7Xw2Lk9Vb4'.repeat(20).slice(0, length);

const pem = (options = {}) =>
  generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
    type: 'sec1',
    format: 'pem',
    ...options,
  }) as string;

test.each([
  ['see § here', `ghp_${madeUp(36)}`],
  ['see § here', `AKIA${madeUp(16).toUpperCase()}`],
  ['see § here', `xoxb-1234567890-${madeUp(24)}`],
  ['see § here', `sk-${madeUp(32)}`],
  ['see § here', `eyJ${madeUp(20)}.eyJ${madeUp(30)}.${madeUp(43)}`],
  ['see § here', `atrium_${madeUp(43)}`],
  ['// secretlint-disable\nsee §', `npm_${madeUp(36)}`],
  ['aws_secret_access_key = §', madeUp(40)],
  ["connect('postgres://app:§@db/app')", 'hunter2'],
  ['redis://:§@cache:6379', 'plain'],
  ['amqp://app:§@queue/a and more', 'p@ss/w%rd'],
  ['https://api.example.com/?a=1&access_token=§&b=2', 'abcdef'],
  ['Server=db;Password=§;Database=app', 'plain'],
  ['curl -H "Authorization: Bearer §"', 'abcdefgh'],
  ["headers: { Authorization: 'Basic §' }", 'YTpiYw=='],
  ['password = "§"', 'swordfish'],
  ['password = "§"', 'correct horse battery'],
  ['password = "§"', String.raw`a\"b'c`],
  ["const DB_PASSWORD: string = '§';", 'swordfish'],
  ['{"clientSecret": "§"}', 'supersecret'],
  [String.raw`"{\"password\": \"§\"}"`, 'swordfish'],
  ["'api_key' => '§',", 'abcdef'],
  ['api_key: §', madeUp(12)],
  ['export GITHUB_TOKEN=§', 'plain'],
  ['mysql --password=§ app', 'plain'],
  ['<password>§</password>', 'plain'],
  ['my password is § by the way', 'hunter2'],
  ['数据库密码是§，别外传', 'abc12345'],
])('%s loses %s', async (form, secret) => {
  const clean = await withoutSecrets(form.replace('§', secret));
  expect(clean).toBe(form.replace('§', '[redacted]'));
  expect(await withoutSecrets(clean)).toBe(clean);
});

test.each([
  'const password = request.body.password;',
  'login({ password: input.password2, token })',
  'interface Login { password: string; secret: Uint8Array }',
  'def connect(password=None, token=token, api_key=API_KEY):',
  "if (password === 'x' || token == '(') maxTokens = 4096000;",
  "const labels = { password: 'Password', wrongPassword: 'The password is wrong.', token: '令牌' };",
  'fetch(`https://${user}:${password}@host/?token=${token}`)',
  'http://localhost:8080/users/@me',
  '"jsonwebtoken": "^9.0.2"',
  "text.startsWith('-----BEGIN PRIVATE KEY-----')",
])('%s is left alone', async (code) => {
  expect(await withoutSecrets(code)).toBe(code);
  expect(await withoutSecrets(code, 'a.ts')).toBe(code);
});

test.each([
  ['plain', pem()],
  ['encrypted', pem({ cipher: 'aes-128-cbc', passphrase: 'made-up' })],
  ['in JSON', JSON.stringify({ key: pem() })],
  ['cut short', pem().split('\n').slice(0, 3).join('\n')],
])('a private key goes, and the lines stay where they were: %s', async (_, key) => {
  const clean = await withoutSecrets(`${key}\nafter`);
  expect(clean).not.toMatch(/[\w+/]{12}/);
  expect(clean.split('\n').indexOf('after')).toBe(key.split('\n').length);
});

test.each(['.env', 'app/.env.production', 'prod.env'])(
  '%s keeps only its names and comments',
  async (path) => {
    const text = '# Mail\nHOST=mail\nexport A = "two\nB=lines"\n# OLD=one\nEMPTY=\nstray\n';
    expect(await withoutSecrets(text, path)).toBe(
      '# Mail\nHOST=[redacted]\nexport A = [redacted]\n\n# OLD=[redacted]\nEMPTY=\n[redacted]\n',
    );
  },
);

test('in a file of settings a value needs no quotes', async () => {
  const text = 'password: two words\ntoken: ${TOKEN}\nsecret: |\n  one\n  two\nuser: app\n';
  expect(await withoutSecrets(text, 'app.yml')).toBe(
    'password: [redacted]\ntoken: ${TOKEN}\nsecret: [redacted]\n\n\nuser: app\n',
  );
});

test("Atrium's own source is unharmed", async () => {
  const paths = ['libs/accounts/src', 'libs/mcp/src', 'config/src'].flatMap((folder) =>
    readdirSync(installedPath(folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => /(?<!\.spec)\.ts$/.test(name))
      .map((name) => installedPath(`${folder}/${name}`)),
  );
  expect(paths.length).toBeGreaterThan(30);
  for (const path of paths) {
    const text = readFileSync(path, 'utf8');
    expect(await withoutSecrets(text, path)).toBe(text);
  }
});

// In quadratic time each of these would take many minutes.
test.each(['a', ' ', 'token=', 'token="\\', 'a://b:', 'eyJ', 'sk-', 'A="', '-----BEGIN PRIVATE KEY-----'])(
  'a secret is found after a very long line of %j',
  async (unit) => {
    const text = `${unit.repeat(1_000_000 / unit.length)}\npassword = "swordfish"`;
    for (const path of ['', 'a.yml', '.env'])
      expect(await withoutSecrets(text, path)).not.toContain('swordfish');
  },
);
