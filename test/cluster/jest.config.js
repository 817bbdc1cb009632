import base from '../../jest.config.js';

export default {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/test/cluster'],
  testPathIgnorePatterns: [],
  // A task of a worker that died waits for its lease to run out.
  testTimeout: 120_000,
};
