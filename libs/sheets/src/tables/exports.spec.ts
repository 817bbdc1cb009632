import { expect, it } from '@jest/globals';
import { onlyTableOf } from '../../../../test/support/layouts.js';

const read = (lines: string) => onlyTableOf(lines.replaceAll(' // ', '\n'));

it('finds no total among values that are all but zero', () => {
  const table = read(
    'Run|Size|Error|Bias // a|7|1.2345678e-15|3.1415926e-14 // b|9|2.7182818e-15|1.4142135e-14 // c|8|5.7721566e-15|1.7320508e-14',
  );
  expect(table.totals).toEqual([]);
});

it('does not add up the numbers of the rows', () => {
  const { kinds } = read('|Item|Cost // 0|a|11 // 1|b|23 // 2|c|35 // 3|d|47 // 4|e|59 // 5|Total|175');
  expect(kinds).toContain('totals_agree');
});

it("keeps apart an account's total whose balance is no sum", () => {
  const table = read(
    `Account|Debit|Balance // Cash||0 // |41|41 // |25|66 // Total Cash|66|66
     Bank||900 // |30|930 // |7|937 // Total Bank|37|937 // Loan||200 // Total Loan||200`,
  );
  expect(table.totals).toEqual([5, 9, 11]);
});

it('groups a pivot table whose labels are numbers', () => {
  const { totals } = read(
    'Row Labels|Size // North|356 // 10|121 // 20|235 // South|789 // 10|312 // 20|477 // Grand Total|1145',
  );
  expect(totals).toEqual([2, 5, 8]);
});

it('reads a list with no header and an empty field as one table', () => {
  expect(read('A1|Oslo|12||Ann|400 // A2|Rome|15||Bo|150 // A3|Bern|17||Cy|300').range).toBe('A1:F3');
});

it('takes a lone number after an empty row for no title', () => {
  const { range } = read(
    'Code|Name|Budget // A|Labs|310 // B|Ships|420 // C|Roads|77 //  // ||530 // D|Atoms // E|Cells // F|Stars',
  );
  expect(range).toBe('A1:C9');
});

it('keeps a last row whose values have colons, as those above it do', () => {
  const { rows } = read(
    'Name|Kind|Shape|Style // a|dot|type: point|fill: red // b|line|type: path|fill: blue // c|area|type: ring|fill: none',
  );
  expect(rows).toEqual([2, 3, 4]);
});
