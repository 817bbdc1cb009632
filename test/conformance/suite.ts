import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

const SUITE = pathOf('../../node_modules/@modelcontextprotocol/conformance/dist/index.js');

/** Runs the official suite, which fails on an unlisted failure and on a listed one that passes. */
export async function runSuite(revision: string, args: string[]) {
  const node = process.env.CONFORMANCE_NODE;
  if (!node && parseInt(process.versions.node) < 22)
    throw new Error('The conformance suite needs Node 22 or later. Set CONFORMANCE_NODE to its path.');

  const suite = spawn(node ?? process.execPath, [
    ...['--import', pathOf('loopback-only.js'), SUITE, ...args],
    ...['--expected-failures', pathOf(`expected-failures/${revision}.yml`), '--timeout', '90000'],
  ]);
  let output = '';
  for (const stream of [suite.stdout, suite.stderr]) stream.on('data', (text) => (output += text));
  const [status] = await once(suite, 'close');
  if (status !== 0) throw new Error(output);
  return output;
}
