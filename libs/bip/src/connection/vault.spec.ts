import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { scratchFolder } from '../../../../test/support/storage.js';
import { Vault } from './vault.js';

test('a text opens on any replica, but only unaltered and for its owner', () => {
  const folder = scratchFolder();
  const keyFile = join(folder, 'key');
  const sealed = new Vault(keyFile).seal('秘密', 'one');
  const replica = new Vault(keyFile);

  expect(replica.seal('秘密', 'one')).not.toBe(sealed);
  expect(replica.open(sealed, 'one')).toBe('秘密');
  expect(replica.open(sealed, 'another')).toBeUndefined();
  expect(replica.open(sealed.slice(0, -4), 'one')).toBeUndefined();
  expect(readdirSync(folder)).toEqual(['key']);
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
});

test('a lost key is replaced, and a damaged one is named', () => {
  const keyFile = join(scratchFolder(), 'key');
  const vault = new Vault(keyFile);
  const sealed = vault.seal('first', 'one');

  rmSync(keyFile);
  expect(vault.open(sealed, 'one')).toBeUndefined();
  expect(vault.open(vault.seal('second', 'one'), 'one')).toBe('second');

  writeFileSync(keyFile, '');
  expect(() => vault.seal('third', 'one')).toThrow(`${keyFile} is damaged`);
});
