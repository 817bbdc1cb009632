import { expect, test } from '@jest/globals';
import { questionLanguage } from './question-language.js';
import { scaleOfHeader } from './units.js';

test.each([
  ['What is the total 销售额 by 区域?', 'en'],
  ['Total 销售额', 'en'],
  ['What did 华东 sell?', 'en'],
  ['Unit Price 的平均值', 'zh'],
  ['用 SQL 算 top 5', 'zh'],
  ['销售额', 'zh'],
  ['???', 'en'],
])('%p is asked in %s', (question, language) => {
  expect(questionLanguage(question, ['销售额', '区域', 'Unit Price'], 'en')).toBe(language);
});

test.each([
  ['预算（万元）', 1e4],
  ['人口(万)', 1e4],
  ['营收/亿美元', 1e8],
  ['Sales in millions', 1e6],
  ['Rate %', 0.01],
  ['重量(千克)', 1],
  ['万科销量', 1],
  ['Cases per million', 1],
])('a 1 under %p stands for %p', (header, scale) => {
  expect(scaleOfHeader(header)).toBe(scale);
});
