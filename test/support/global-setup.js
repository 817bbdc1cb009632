import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function makeScratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'atrium-test-'));
  process.env.TEST_SCRATCH = folder;
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
}
