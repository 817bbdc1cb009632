import { createSocket } from 'node:dgram';
import { once } from 'node:events';

export const NAME_SERVER = '127.0.0.11';

const HEADER_BYTES = 12;
const TYPE_A = 1;
/** Points at the question's name, lasts a second, and is followed by four bytes. */
const RECORD = [0xc0, HEADER_BYTES, 0, TYPE_A, 0, 1, 0, 0, 0, 1, 0, 4];

/** Answers for the services' names, as Docker's DNS does: with an address for each running container. */
export async function serveNames(addressesOf: (name: string) => string[]) {
  const socket = createSocket('udp4', (query, client) => {
    const nameEnd = query.indexOf(0, HEADER_BYTES);
    const name = query.toString('ascii', HEADER_BYTES + 1, nameEnd);
    const addresses = query.readUInt16BE(nameEnd + 1) === TYPE_A ? addressesOf(name) : [];
    const reply = [
      [...query.subarray(0, 2), 0x85, 0x80, 0, 1, 0, addresses.length, 0, 0, 0, 0],
      [...query.subarray(HEADER_BYTES, nameEnd + 5)],
      ...addresses.map((address) => [...RECORD, ...address.split('.').map(Number)]),
    ];
    socket.send(Buffer.from(reply.flat()), client.port, client.address);
  });
  await once(socket.bind(53, NAME_SERVER), 'listening');
  return socket;
}
