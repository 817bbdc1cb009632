import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { Settings } from '@app/config';
import { expect, test } from '@jest/globals';
import { OutsideDatabases } from './outside-databases.service.js';

function refusal(code: string) {
  const fields = Buffer.from(`SFATAL\0C${code}\0Mrefused\0\0`);
  return Buffer.concat([Buffer.from('E'), Buffer.from([0, 0, 0, fields.length + 4]), fields]);
}

test.each([
  ['hangs up', 4, Buffer.alloc(0)],
  ['is starting', 4, refusal('57P03')],
  ['refuses the password', 1, refusal('28P01')],
])('a PostgreSQL server that %s gets %i attempts', async (_, expected, reply) => {
  let attempts = 0;
  const server = createServer((socket) => {
    attempts++;
    socket.on('error', () => undefined).once('data', () => socket.end(reply));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const address = `postgres://reader@127.0.0.1:${(server.address() as AddressInfo).port}/shop`;
  const settings = { contextDatabases: [{ name: 'shop', engine: 'postgres', address }] } as Settings;

  const [look] = await new OutsideDatabases(settings).lookAgain();
  server.close();
  expect(look).toHaveProperty('failure');
  expect(attempts).toBe(expected);
});
