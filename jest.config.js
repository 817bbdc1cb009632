export default {
  roots: [
    '<rootDir>/apps/server',
    '<rootDir>/apps/simulators',
    '<rootDir>/config',
    '<rootDir>/libs',
    '<rootDir>/test',
  ],
  testMatch: ['**/*.spec.ts'],
  // These suites need more than Node, and have commands of their own.
  testPathIgnorePatterns: [
    '<rootDir>/test/browser/',
    '<rootDir>/test/cluster/',
    '<rootDir>/test/conformance/',
    '<rootDir>/test/install/',
    '<rootDir>/test/pandas/',
    '<rootDir>/test/python/',
    '<rootDir>/test/real-model/',
  ],
  globalSetup: '<rootDir>/test/support/global-setup.js',
  testTimeout: 60_000,
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['ts-jest', { useESM: true }] },
  moduleNameMapper: {
    '^@app/config$': '<rootDir>/config/src/index.ts',
    '^@app/([^/]+)$': '<rootDir>/libs/$1/src/index.ts',
    '^@app/([^/]+)/(.+)\\.js$': '<rootDir>/libs/$1/src/$2.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
};
