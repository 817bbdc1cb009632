export * from './currencies.js';
export * from './dates.js';
export * from './find-numbers.js';
export * from './keywords.js';
export * from './months.js';
export { halfWidth } from './numbers-in-digits.js';
export * from './question-language.js';
export * from './relevance.js';
export { scaleOfHeader } from './units.js';
export * from './written-number.js';
export { type Count, findCounts, readNumber } from './spoken/counts.js';
export * from './spoken/read-dates.js';
export * from './spoken/read-money.js';
export * from './spoken/read-switch.js';
export {
  blank,
  type Found,
  overlap,
  type Problem,
  type Reading,
  type Span,
  spanOf,
} from './spoken/reading.js';
export * from './spoken/withdrawal.js';
