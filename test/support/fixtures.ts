import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import * as XLSX from 'xlsx';

/** The amounts add up to 2,000.00, and East's to 1,500.30. */
export const ORDERS_CSV = 'region,amount\nEast,1200.10\nEast,300.20\nWest,99.00\nNorth,400.70\n';

export const TOTAL_SQL = 'SELECT sum(amount) AS total FROM df';

export const code = (sql: string) => `ACTION: CODE\n\`\`\`sql\n${sql}\n\`\`\``;
export const done = (report: string) => `ACTION: DONE\n${report}`;

/** A model's reply that never comes. */
export const silence = () => undefined;

/** A model's reply that comes when the test releases it. */
export function heldBack(text: string) {
  let release = () => {};
  const released = new Promise<string>((resolve) => (release = () => resolve(text)));
  return { reply: () => released, release };
}

export function workbook(
  sheets: Record<string, unknown[][]>,
  bookType: XLSX.BookType = 'xlsx',
  merges: string[] = [],
): Buffer {
  const book = XLSX.utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) {
    const sheet = {
      ...XLSX.utils.aoa_to_sheet(rows),
      '!merges': merges.map((range) => XLSX.utils.decode_range(range)),
    };
    XLSX.utils.book_append_sheet(book, sheet, name);
  }
  return XLSX.write(book, { type: 'buffer', bookType });
}

export async function until(condition: () => unknown) {
  for (const deadline = Date.now() + 30_000; !(await condition()); await sleep(20)) {
    if (Date.now() > deadline) throw new Error(`Never came true: ${condition.toString()}`);
  }
}

/** For a program that cannot pick a port by itself. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
