import { expect, it } from '@jest/globals';
import { tableName, uniqueName } from './names.js';

it('keeps the letters and digits of any script in a table name', () => {
  expect(tableName('预算 2025', 'Q1-Übersicht')).toBe('df_预算_2025_Q1_Übersicht');
});

it('numbers a name that is taken, whatever its case', () => {
  const taken = new Set(['DF_A']);
  expect(['df_a', 'df_A', 'df_b'].map((name) => uniqueName(name, taken))).toEqual([
    'df_a_2',
    'df_A_3',
    'df_b',
  ]);
});
