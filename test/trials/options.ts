import { parseArgs } from 'node:util';

export const DATABASES = ['sqlite', 'postgres'] as const;
export type DatabaseKind = (typeof DATABASES)[number];

const FULL = { seed: 1, users: 50, analyses: 200, 'model-ms': 2000, kills: 20, row: 2000, examples: 20 };
const QUICK = { seed: 1, users: 5, analyses: 20, 'model-ms': 200, kills: 3, row: 60, examples: 3 };

export type Options = typeof FULL & {
  /** Small, and with no bound on time or memory, which only a full run on a quiet machine can judge. */
  quick: boolean;
  database: DatabaseKind;
};

export function readArguments(known: string[]) {
  const sizes = Object.keys(FULL);
  const refuse = (): never => {
    const flags = ['--quick', `--database ${DATABASES.join('|')}`, ...sizes.map((size) => `--${size} N`)];
    console.error(`Usage: npm run trials -- [${[...known, ...flags].join('] [')}]`);
    process.exit(2);
  };
  const parse = () =>
    parseArgs({
      allowPositionals: true,
      options: {
        quick: { type: 'boolean', default: false },
        database: { type: 'string' },
        ...Object.fromEntries(sizes.map((size) => [size, { type: 'string' } as const])),
      },
    });

  try {
    const { values, positionals } = parse();
    const { quick, database, ...given } = values;
    const databases = DATABASES.filter((kind) => kind === (database ?? kind));
    const areCounts = Object.values(given).every((count) => /^[1-9]\d{0,8}$/.test(String(count)));
    if (!areCounts || databases.length === 0 || !positionals.every((name) => known.includes(name))) refuse();
    const counts = Object.fromEntries(Object.entries(given).map(([size, count]) => [size, Number(count)]));
    return {
      names: positionals.length > 0 ? positionals : known,
      databases,
      options: { ...(quick ? QUICK : FULL), ...counts, quick },
    };
  } catch {
    return refuse();
  }
}
