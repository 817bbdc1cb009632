import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../test/support/storage.js';
import { Settings } from './settings.js';

test.each([
  ['HTTPS_PROXY', 'socks5://li:made-up@proxy.test:1080'],
  ['https_proxy', 'http://li:made-up#1@proxy.test'],
  ['HTTP_PROXY', 'http://li:made-up@proxy.test/proxy.pac'],
])('a wrong %s is named, and not quoted', (name, value) => {
  expect(() => new Settings({ [name]: value })).toThrow(`${name}: must be http://host:port`);
  expect(() => new Settings({ [name]: value })).not.toThrow('made-up');
});

test.each(['192.168.*', '10.0.0.0/33', 'https://corp.test'])(
  'NO_PROXY=%s is wrong once there is a proxy',
  (NO_PROXY) => {
    expect(new Settings({ NO_PROXY }).network.direct).toEqual([]);
    expect(() => new Settings({ NO_PROXY, HTTP_PROXY: 'proxy.test' })).toThrow(
      `NO_PROXY: "${NO_PROXY}" is no`,
    );
  },
);

test("a proxy's password is a secret, however it is written", () => {
  expect(new Settings({ HTTPS_PROXY: 'li:made%40up@proxy.test' }).secrets).toEqual([
    'made%40up',
    'made@up',
    btoa('li:made@up'),
  ]);
});

test('a CA file that is missing, or holds no sound certificate, is named', () => {
  const path = join(scratchFolder(), 'ca.pem');
  const start = () => new Settings({ NODE_EXTRA_CA_CERTS: path });
  expect(start).toThrow(`NODE_EXTRA_CA_CERTS: ${path} cannot be read (ENOENT)`);
  writeFileSync(path, 'binary DER');
  expect(start).toThrow('holds no certificate in PEM');
  writeFileSync(path, '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n');
  expect(start).toThrow('cannot be read');
});
