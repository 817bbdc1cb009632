export { type Comparison, type Outline, outlineOf } from './sql/comparisons.js';
