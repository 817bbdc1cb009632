import base from '../../jest.config.js';

export default {
  ...base,
  rootDir: '../..',
  roots: ['<rootDir>/test/browser'],
  testPathIgnorePatterns: [],
  // A test is a whole visit, and a busy machine takes several times as long to start Chromium and Plotly.
  testTimeout: 240_000,
};
