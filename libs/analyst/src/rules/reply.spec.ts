import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { ask, closeTables, openTables, unsourced } from '../../../../test/support/rule-tables.js';

beforeAll(openTables);
afterAll(closeTables);

describe('the reply', () => {
  it('gives the value, what was left out and the reading', async () => {
    expect(await ask('average cost in East', 'Orders')).toMatchObject({
      reply: 'Average of Cost: **65**\n\nRows used: 3. Left out: 1 empty cell in “Cost”.',
      reading:
        'Read as: Average of Cost, over the rows of sheet “Orders” of “shop.xlsx” where Region = East.',
    });
  });

  it('shows a unit once', async () => {
    expect((await ask('平均工资和总预算', '订单')).reply).toContain(
      '- 工资 (元)的平均值：**7,000**\n- 预算（万元）合计：**53**',
    );
  });

  it('writes a year with no separator', async () => {
    expect((await ask('max year', 'Orders')).reply).toContain('**2024**');
  });

  it('keeps a name as plain text', async () => {
    expect((await ask('total a"b|*c* by city', 'Keywords')).reply).toContain(
      '| City | Sum of a"b\\|\\*c\\* |',
    );
  });

  it.each([
    ['which team has the most points', 'Games', 'There is a tie'],
    [
      'total points by team',
      'Games',
      '| Grey | (empty) |\n| Red | 9 |\n| (empty) | 4 |\n\nRows with no label',
    ],
    ['points by team', 'Games', 'left the calculation open'],
    ['which team has the fewest points', 'Games', 'Rows with no “Team” are left out'],
    ['平均完成率', '员工', '**50.00%**'],
    ['平均完成率', '员工', '没有加权'],
    ['average sales per region', 'Orders', 'average row in each group'],
    ['sales growth from January 2023 to March 2024', 'Orders', '| 200.00 | 100.50 | +99.50 | +99.00% |'],
    ['sales in H1 2024 year on year', 'Orders', '| 750.00 | 100.50 | +649.50 | +646.27% |\n\n**Take care**'],
    ['how many products', 'Orders', 'counted once'],
    ['sales in East and West', 'Orders', '| East | 450.50 |\n| West | 400.00 |'],
    ['standard deviation of cost', 'Orders', 'Sample standard deviation'],
    ['每月收入', '月报', '包含所有年份'],
  ])('to "%s" says what was decided', async (question, sheet, note) => {
    const { reply, reading } = await ask(question, sheet);
    expect(reply + reading).toContain(note);
  });

  it('says when its table is cut short', async () => {
    const answer = await ask('rank items by stock', 'Many');

    expect(answer.reply.match(/^\| item /gm)).toHaveLength(50);
    expect(answer.reply).toContain('120 groups');
    expect(unsourced('', answer)).toEqual([]);
  });
});
