export * from './currencies.js';
export * from './dates.js';
export * from './find-numbers.js';
export * from './keywords.js';
export * from './months.js';
export { halfWidth } from './numbers-in-digits.js';
export * from './question-language.js';
export { scaleOfHeader } from './units.js';
export * from './written-number.js';
