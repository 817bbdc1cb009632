const libs = (...names) => `^libs/(${names.join('|')})/`;

const features = libs('analyst', 'bip', 'context', 'ekuaibao', 'mcp', 'ops');
const services = libs(
  'accounts',
  'audit',
  'compute',
  'conversations',
  'database',
  'elicitation',
  'files',
  'http',
  'journal',
  'llm',
  'network',
  'tasks',
);
const plainLogic = libs('core', 'figures', 'language', 'sheets');

const framework = 'node_modules/(@nestjs|typeorm)/';
const entry = '^libs/[^/]+/src/(index|[^/]+\\.(contract|entry|worker))\\.ts$';
const contract = '\\.contract\\.ts$';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    // The extension's installation.js is written into its zip.
    forbid('imports-resolve', {}, { couldNotResolve: true, pathNot: '^\\./installation\\.js$' }),
    forbid('every-lib-has-a-layer', { path: '^libs/', pathNot: [features, services, plainLogic] }, {}),
    forbid('libs-know-no-apps', { path: '^(libs|config)/' }, { path: '^apps/' }),
    forbid(
      'simulators-share-no-code-with-clients',
      { path: '^apps/simulators/' },
      { path: '^(libs|config)/' },
    ),
    forbid('features-know-no-other-feature', { path: features }, { path: features, pathNot: '^libs/$1/' }),
    forbid('services-know-no-features', { path: services }, { path: features }),
    forbid('plain-logic-stays-plain', { path: plainLogic }, { path: [features, services, framework] }),
    forbid(
      'libs-enter-by-an-entry',
      { path: '^libs/([^/]+)/' },
      { path: '^libs/', pathNot: ['^libs/$1/', entry] },
    ),
    forbid('apps-enter-by-an-entry', { path: '^(apps|config)/' }, { path: '^libs/', pathNot: entry }),
    forbid(
      'portal-imports-only-contracts',
      { path: '^apps/portal/' },
      { path: '^(libs|config|apps/server)/', pathNot: contract },
    ),
    forbid('contracts-hold-only-schemas', { path: contract }, { pathNot: [contract, 'node_modules/zod/'] }),
    forbid(
      'workers-and-entries-boot-no-nest',
      { path: '\\.(worker|entry)\\.ts$' },
      { path: framework, reachable: true },
    ),
    forbid(
      'only-stores-touch-the-database',
      { pathNot: ['^libs/database/', '\\.(store|entity|module)\\.ts$'] },
      { path: 'node_modules/typeorm/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.spec\\.ts$' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
