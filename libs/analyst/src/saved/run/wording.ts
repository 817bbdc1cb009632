import { AppError, type Phrase } from '@app/core';
import type { Missing, NeededTable } from '../../saved.contract.js';

type Column = NeededTable['columns'][number];

export const missingText = {
  period: (): Phrase => ({
    en: 'The files do not show which period they are for. Give the parameter “period”.',
    zh: '无法从文件中判断期间，请指定参数“period”。',
  }),
  sheet: (name: string): Phrase => ({ en: `The sheet “${name}” is missing.`, zh: `缺少工作表“${name}”。` }),
  column: (name: string, table: string): Phrase => ({
    en: `The column “${name}” is missing from ${table}.`,
    zh: `${table} 中缺少列“${name}”。`,
  }),
} satisfies Record<Missing['kind'], unknown>;

export const notes = {
  suggestion: (name: string): Phrase => ({
    en: ` “${name}” may take its place.`,
    zh: `或许可以改用“${name}”。`,
  }),
  mapped: (old: string, name: string): Phrase => ({
    en: `The column “${name}” is used in place of “${old}”.`,
    zh: `以列“${name}”代替“${old}”。`,
  }),
  type: (old: Column, { name, type }: Column): Phrase => ({
    en: `The column “${name}” is now of type ${type}, and was ${old.type}.`,
    zh: `列“${name}”的类型现为 ${type}，保存时为 ${old.type}。`,
  }),
  unit: (old: Column, { name, unit }: Column): Phrase => ({
    en: `The unit of “${name}” is now ${unit ?? 'not stated'}, and was ${old.unit ?? 'not stated'}. Values are not converted.`,
    zh: `列“${name}”的单位现为${unit ?? '未注明'}，保存时为${old.unit ?? '未注明'}；数值未作换算。`,
  }),
  lacks: (column: string, value: string): Phrase => ({
    en: `The column “${column}” has no value “${value}”.`,
    zh: `列“${column}”中没有“${value}”。`,
  }),
  unlisted: (column: string, values: string[]): Phrase => ({
    en: `The analysis names each value of “${column}”, and does not name these new ones: ${values.join(', ')}. They may be left out.`,
    zh: `该分析逐一列出了“${column}”的取值，但不含新出现的：${values.join('、')}。它们可能未被计入。`,
  }),
  noRows: (period: string): Phrase => ({
    en: `The files have no data for ${period}.`,
    zh: `文件中没有 ${period} 的数据。`,
  }),
  endsEarly: (day: string): Phrase => ({
    en: `The data ends on ${day}, before the period does.`,
    zh: `数据截至 ${day}，未到期末。`,
  }),
  fixed: (name: string, value: string): Phrase => ({
    en: `“${name}” is still ${value}, as when the analysis was saved. It looks like a period or a figure of that time, and cannot be moved safely. Check it, or give another value.`,
    zh: `“${name}”仍为保存时的 ${value}。它像是当时的期间或数字，但无法可靠地顺延，请核对或另行指定。`,
  }),
  keptNames: (names: string[]): Phrase => ({
    en: `These columns or sheets are named for periods, and were not moved: ${names.join(', ')}. Later periods are not included.`,
    zh: `以下列或工作表以期间命名，未作顺延：${names.join('、')}。之后的期间未计入。`,
  }),
};

export function unknownName(name: string, known: string[]): AppError {
  return new AppError('bad_input', 'UNKNOWN_PARAMETER', {
    en: `This analysis has no “${name}” to set or map. It has: ${known.join(', ')}.`,
    zh: `该分析中没有可设置或对应的“${name}”。可用的有：${known.join('、')}。`,
  });
}

export function unsuitableValue(name: string, value: string, example: string): AppError {
  return new AppError('bad_input', 'UNSUITABLE_PARAMETER', {
    en: `“${value}” does not suit “${name}”. Write it like ${example}.`,
    zh: `“${value}”不适用于“${name}”，应写作 ${example} 的形式。`,
  });
}

export function splitYear(period: string): AppError {
  return new AppError('bad_input', 'UNSUITABLE_PARAMETER', {
    en: `This analysis tests one year for all its periods, and for ${period} they lie in two years. Ask the question afresh.`,
    zh: `该分析对各期间只筛选同一个年份，而 ${period} 与其比较期分属两年。请重新提问。`,
  });
}

export function notInPython(name: string): AppError {
  return new AppError('bad_input', 'UNSUITABLE_PARAMETER', {
    en: `The Python code uses this column as an attribute, which “${name}” cannot be. Rename it in the file.`,
    zh: `Python 代码以属性方式引用该列，而“${name}”不能作为属性名。请在文件中改名。`,
  });
}

export function damagedRecipe(what: string): AppError {
  return new AppError('bad_input', 'DAMAGED_RECIPE', {
    en: `The saved analysis is damaged: “${what}” is not what its place needs.`,
    zh: `已保存的分析已损坏：“${what}”不符合所在位置的要求。`,
  });
}
