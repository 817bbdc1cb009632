import base from '../../jest.config.js';

export default {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/test/install'],
  testPathIgnorePatterns: [],
  // A test may install every package, or start several servers.
  testTimeout: 600_000,
};
