import { beforeAll, describe, expect, test } from '@jest/globals';
import { type Addition, composeProject, REQUIRED } from './support/compose.js';

const ADDED: Record<Addition, string[]> = {
  cluster: ['balancer', 'postgres', 'worker'],
  tls: ['proxy'],
  model: ['model'],
  demo: ['demo'],
};
const COMBINATIONS = (Object.keys(ADDED) as Addition[]).reduce<Addition[][]>(
  (sofar, addition) => sofar.concat(sofar.map((others) => [...others, addition])),
  [[]],
);
const SECRET = 'made-up-model-key';

test('with no .env it is Atrium on port 7860 with its data volume, and the sandbox', async () => {
  const { services, warnings } = await composeProject([]);
  expect(warnings).toBe('');
  expect(Object.keys(services)).toEqual(['atrium', 'sandbox']);
  expect(services.atrium.ports).toMatchObject([{ published: '7860', target: 7860 }]);
  expect(services.atrium.volumes).toContainEqual(
    expect.objectContaining({ source: 'data', target: '/data' }),
  );
});

test('a .env that was written for `npm start` moves the published port, and nothing inside', async () => {
  const { services } = await composeProject([], { HOST: '127.0.0.1', PORT: '9000', DATA_DIR: './data' });
  expect(services.atrium.ports).toMatchObject([{ published: '9000', target: 7860 }]);
  expect(services.atrium.environment).toMatchObject({ HOST: '0.0.0.0', PORT: '7860', DATA_DIR: '/data' });
});

test('mirrors in .env become build arguments', async () => {
  const image = { NODE_IMAGE: 'mirror.example/node:24', MIRROR_CA: 'made-up' };
  const forModel = {
    MICROMAMBA_IMAGE: 'mirror.example/micromamba:2',
    CONDA_MIRROR: 'https://mirror.example/conda',
  };
  const mirrors = {
    NPM_MIRROR: 'https://mirror.example/npm',
    APT_MIRROR: 'https://mirror.example',
    PYPI_MIRROR: 'https://mirror.example/simple',
  };
  const { services } = await composeProject(['model'], { ...REQUIRED, ...image, ...mirrors, ...forModel });
  expect(services.atrium.build.args).toEqual({ ...image, ...mirrors });
  expect(services.sandbox.build.args).toEqual({ ...image, ...mirrors });
  expect(services.model.build.args).toEqual({ ...forModel, MIRROR_CA: 'made-up' });
});

test.each([
  ['cluster', 'POSTGRES_PASSWORD'],
  ['tls', 'PUBLIC_URL'],
  ['model', 'MODEL_FILE'],
] as const)('%s names %s when it is missing', async (addition, setting) => {
  await expect(composeProject([addition])).rejects.toThrow(new RegExp(`${setting}.*set it in \\.env`));
});

describe.each(COMBINATIONS.map((additions) => [additions.join(' + ') || 'no addition', additions] as const))(
  'with %s',
  (_name, additions) => {
    const has = (addition: Addition) => additions.includes(addition);
    let services: Record<string, any>;
    const those = (condition: (service: any) => unknown) =>
      Object.keys(services).filter((name) => condition(services[name]));
    const present = (...names: string[]) => names.filter((name) => name in services);

    beforeAll(async () => {
      const settings = { ...REQUIRED, LLM_EXTERNAL_API_KEY: SECRET, NO_PROXY: '.corp.example' };
      ({ services } = await composeProject(additions, settings));
    });

    test('every service restarts by itself and rotates its log', () => {
      const all = ['atrium', 'sandbox', ...additions.flatMap((addition) => ADDED[addition])].sort();
      expect(those(({ restart }) => restart === 'unless-stopped')).toEqual(all);
      expect(those(({ logging }) => logging.options['max-size'])).toEqual(all);
      expect(Object.keys(services)).toEqual(all);
    });

    test('the sandbox has no network, no secrets and no uploads', () => {
      const { sandbox } = services;
      expect(sandbox).toMatchObject({ network_mode: 'none', read_only: true, cap_drop: ['ALL'] });
      expect(sandbox.environment ?? sandbox.secrets ?? sandbox.privileged).toBeUndefined();
      expect(sandbox.volumes).toMatchObject([{ source: 'sandbox', target: '/run/sandbox' }]);
    });

    test("only Atrium's own processes get the settings and the data, and time to stop", () => {
      const own = present('atrium', 'demo', 'worker');
      expect(those((service) => JSON.stringify(service).includes(SECRET))).toEqual(own);
      expect(those(({ stop_grace_period }) => stop_grace_period === '40s')).toEqual(own);
      expect(those(({ volumes }) => volumes.some(({ source }: any) => source === 'data'))).toEqual(
        present('atrium', 'worker'),
      );
    });

    test('there is one way in, and Atrium trusts as many proxies as stand in it', () => {
      const proxies = present('proxy', 'balancer');
      expect(those(({ ports }) => ports?.length)).toEqual(
        [proxies[0] ?? 'atrium', ...present('demo')].sort(),
      );
      expect(Number(services.atrium.environment.TRUST_PROXY ?? 0)).toBe(proxies.length);
    });

    test('servers and workers share one database and one model', () => {
      for (const name of present('atrium', 'worker')) {
        const { DATABASE_URL, LLM_INTERNAL_BASE_URL, NO_PROXY } = services[name].environment;
        expect({ DATABASE_URL, LLM_INTERNAL_BASE_URL, NO_PROXY }).toEqual({
          DATABASE_URL: has('cluster')
            ? `postgres://atrium:${REQUIRED.POSTGRES_PASSWORD}@postgres/atrium`
            : undefined,
          LLM_INTERNAL_BASE_URL: has('model') ? 'http://model:8080/v1' : undefined,
          NO_PROXY: has('model') ? 'model,.corp.example' : '.corp.example',
        });
      }
    });
  },
);
