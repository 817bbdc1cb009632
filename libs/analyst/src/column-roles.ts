import type { Column } from '@app/sheets/reading.contract.js';

const BRACKETED_END = /\s*[([【][^([【]*[)\]】]$/;
const LABEL =
  /\b(id|no|code|zip|year|quarter|month|week|day|hour)$|(年|年份|年度|季度|月份|^月|号|编码|代码)$/;
const LEVEL =
  /\b(price|rate|ratio|percent|percentage|pct|margin|share|discount|age|score|rating|rank|grade|level|index|temp|temperature|height|speed|salary|balance|per|unit|average|avg|mean|median|max|min)\b|%|[价率比均]|折扣|年龄|分$|分数|成绩|排名|名次|等级|指数|温|身高|速度|工资|薪|余额|单位/;
const FLOW =
  /\b(sales|revenue|income|profit|amount|costs?|expenses?|spend|budget|quantity|qty|units|orders|visits|hours)\b|^value$|[额费]|[销产数]量|收入|营收|成本|利润|支出|预算|工时|^数值$/;

/** Whether the column's numbers name things, as years and ids do. */
export function isLabel({ name }: Column): boolean {
  return LABEL.test(wordsOf(name));
}

export function isAmount(column: Column): boolean {
  return column.type === 'number' && !isLabel(column);
}

export function isDate({ type }: Column): boolean {
  return type === 'date' || type === 'datetime';
}

/** Whether a total is the natural summary. It is for sales, and is not for prices, rates or ages. */
export function addsUp(column: Column): boolean {
  return (
    !isLabel(column) && !LEVEL.test(wordsOf(column.name)) && !`${column.name}${column.unit}`.includes('%')
  );
}

/** Whether the name says for certain that it adds up, where `addsUp` only finds nothing against it. */
export function isFlow(column: Column): boolean {
  return addsUp(column) && FLOW.test(wordsOf(column.name));
}

export function isRate({ name }: Column): boolean {
  return /率$|\b(rate|ratio|margin)$/.test(wordsOf(name));
}

export function wordsOf(name: string): string {
  return withoutUnit(name)
    .replace(/(?<=[a-z])(?=[A-Z])|[_.]/g, ' ')
    .trim()
    .toLowerCase();
}

export function withoutUnit(name: string): string {
  return name.normalize('NFKC').replace(BRACKETED_END, '');
}
