import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { countDifferent } from './different-values.js';

it('counts different numbers as a Set does, in a narrow range or a wide one', () => {
  const cells = fc.array(fc.oneof(fc.integer({ min: -70, max: 70 }), fc.constantFrom(NaN, -0)), {
    size: 'medium',
  });
  const property = fc.property(cells, fc.constantFrom(1, 1e12), (cells, factor) => {
    const numbers = Float64Array.from([3, ...cells], (cell) => cell * factor);
    const filled = numbers.filter((value) => !Number.isNaN(value));
    expect(countDifferent(numbers, { min: Math.min(...filled), max: Math.max(...filled) })).toBe(
      new Set(filled).size,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
