import { expect, it } from '@jest/globals';
import { tablesOf } from '../../../../../test/support/layouts.js';

const lastOf = (lines: string) => tablesOf(lines.replaceAll(' // ', '\n')).at(-1)!;
const STACKED =
  'Fruit|Amount // Apple|121 // Pear|432 // Subtotal|553 //  // Tool|Amount // Saw|75 // Axe|218 // Subtotal|293';

it.each(['Grand total|846', ' // Grand total|846', 'Total both shops|846'])(
  'checks "%s" against all the stacked tables',
  (line) => {
    const { rows, kinds, notes } = lastOf(`${STACKED} // ${line}`);
    expect(rows).toEqual([7, 8]);
    expect(kinds).toContain('totals_agree');
    expect(notes.grand_total).toContain('from row 1 down');
  },
);

it('states how far a grand total is from all the tables', () => {
  expect(lastOf(`${STACKED} // Grand total|850`).notes.totals_differ).toContain('gives 846 (difference 4)');
});

it('leaves a wrong total to its own table when it is nearer to that', () => {
  const { kinds, notes } = lastOf(STACKED.replace('293', '300'));
  expect(notes.totals_differ).toContain('gives 293');
  expect(kinds).not.toContain('grand_total');
});

it('adds up credits with the sign that their column gives them', () => {
  expect(lastOf('Item|Amount // Shoes|80.15 // Hat|31.10 // Refund|20.05 CR // Total|91.20').kinds).toContain(
    'totals_agree',
  );
});
