import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// Found by the package's name, since the benchmarks and trials run from a compiled copy.
const ROOT = dirname(createRequire(import.meta.url).resolve('atrium/package.json'));

export const inProject = (path: string) => join(ROOT, path);
