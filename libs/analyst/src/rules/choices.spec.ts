import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { ask, closeTables, openTables } from '../../../../test/support/rule-tables.js';

beforeAll(openTables);
afterAll(closeTables);

describe('a question that leaves a choice', () => {
  it.each([
    ['total fee', 'Keywords', ['Fee (EUR)'], '12'],
    ['total fare for Ash', 'Trips', ['Destination'], '1.6'],
    ['total fare for Elm', 'Trips', ['Elm South'], '1500.0'],
    ['total fare where grade is A', 'Trips', ['A'], '-5.5'],
    ['total fare in May', 'Trips', ['Booked', '2025'], '1.6'],
    ['average rate of trips over 1,000', 'Trips', ['Fare'], '0.2'],
    ['how many trips over 1,000', 'Trips', ['Fare'], '1'],
    ['前两大区域', '订单', ['销售额'], '华东 350; 华南 300'],
    ['3月收入', '月报', ['2024'], '1'],
    ['total sales', 'Orders Targets', ['df_6'], '1234'],
  ])('%s', async (question, sheets, picks, values) => {
    expect(await ask(question, sheets)).toMatchObject({ answered: false, results: [] });
    expect(await ask(question, sheets, undefined, picks)).toMatchObject({ answered: true, values });
  });
});

describe('among several tables', () => {
  it.each([
    ['total cost', undefined, '270'],
    ['total sales', 'Targets', '1234'],
    ['total sales in Targets', undefined, '1234'],
    ['total sales in the Targets sheet', 'Orders', '1234'],
    ['Targets表中Sales的合计', undefined, '1234'],
    ['how many orders', undefined, '5'],
    ['total cost', 'Targets', undefined],
  ])('%s, with %s chosen', async (question, active, values) => {
    expect(await ask(question, 'Orders Targets', active)).toMatchObject({ answered: !!values, values });
  });
});
