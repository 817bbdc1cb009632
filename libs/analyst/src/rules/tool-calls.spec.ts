import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { ask, closeTables, openTables } from '../../../../test/support/rule-tables.js';

beforeAll(openTables);
afterAll(closeTables);

const filter = (column, op, ...values) => ({ column, op, values });

describe('a question for a tool', () => {
  it.each<[string, string, object]>([
    ['各区域销售额柱状图', '订单', { type: 'bar', x: '区域', y: ['销售额'], aggregate: 'sum', filters: [] }],
    [
      '华东月度销售额趋势折线图',
      '订单',
      { type: 'line', period: 'month', filters: [filter('区域', '=', '华东')] },
    ],
    ['华东和华南每月销售额折线图', '订单', { x: '日期', color: '区域' }],
    ['部门预算占比饼图', '订单', { type: 'pie', x: '部门', y: ['预算（万元）'] }],
    ['画一个工资与数量的散点图', '订单', { type: 'scatter', x: '工资', y: ['数量'] }],
    ['各月销售额瀑布图', '订单', { type: 'waterfall', period: 'month' }],
    ['3月销售额同比', '订单', { kind: 'year_on_year', filters: [filter('日期', '=', '2025-03')] }],
    ['各区域销售额季度环比', '订单', { kind: 'period_on_period', by: '区域', period: 'quarter' }],
    ['华东各产品销售额占比', '订单', { kind: 'share', by: '产品', filters: [filter('区域', '=', '华东')] }],
    [
      '3月比2月销售额增长多少',
      '订单',
      { kind: 'period_on_period', period: 'month', filters: [filter('日期', '=', '2025-03')] },
    ],
    [
      '3月销售额比去年同期增长多少',
      '订单',
      { kind: 'year_on_year', filters: [filter('日期', '=', '2025-03')] },
    ],
    [
      'how much did sales grow from 2023 to 2024',
      'Orders',
      { period: 'year', filters: [filter('OrderDate', '=', '2024')] },
    ],
    ['各月销售额增减', '订单', { type: 'waterfall' }],
    ['帮我分析一下这份数据', '订单', { check: 'overview' }],
    ['有没有重复行', '订单', { name: 'profiler', check: 'duplicates' }],
    ['heatmap of average cost by region and category', 'Orders', { color: 'Category', aggregate: 'mean' }],
    ['top 2 products by sales as a horizontal bar chart', 'Orders', { result: 'r', horizontal: true }],
    ['plot cost against sales', 'Orders', { type: 'scatter', x: 'Sales', y: ['Cost'] }],
    ['Is cost correlated with sales?', 'Orders', { kind: 'correlation', columns: ['Cost', 'Sales'] }],
    ['outliers in Cost in East', 'Orders', { check: 'outliers', filters: [filter('Region', '=', 'East')] }],
  ])('%s', async (question, sheet, call) => {
    expect(await ask(question, sheet)).toMatchObject({ answered: true, calls: [call] });
  });
});
