export * from './question-language.js';
