import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const manifest = require.resolve('atrium/package.json');

export const { version: VERSION } = require(manifest) as { version: string };

/** The path of something that comes with Atrium, such as a sample. */
export function installedPath(path: string): string {
  return join(dirname(manifest), path);
}

/** The path of something built, whether the caller is itself built or is source under test. */
export function builtPath(path: string): string {
  return installedPath(join('dist', path));
}
