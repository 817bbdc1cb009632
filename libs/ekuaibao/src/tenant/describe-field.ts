import type { Language, Phrase } from '@app/core';
import type { TemplateFields } from '../expenses.contract.js';
import { ENUMS } from './enums.js';
import type { Field, Source } from './template.js';

const KINDS: Record<Exclude<Field['kind'], 'reference'>, Phrase> = {
  text: { en: 'Text', zh: '文本' },
  money: { en: 'An amount, such as 6800, 1.5万 or 250 USD', zh: '金额，如 6800、1.5万 或 250 美元' },
  number: { en: 'A number', zh: '数字' },
  date: { en: 'A date, such as 2026-03-18 or next Wednesday', zh: '日期，如 2026-03-18 或 下周三' },
  dateRange: { en: 'A range of dates, such as March 5 to March 7', zh: '起止日期，如 下个月5号到7号' },
  switch: { en: 'Yes or no', zh: '是或否' },
  attachments: { en: 'Uploaded files', zh: '上传的文件' },
  lines: { en: 'Expense lines, each of one type', zh: '费用明细，每行一种类型' },
  plan: { en: 'Parts of a trip, each of one type', zh: '行程，每段一种类型' },
  unsupported: { en: 'Can be filled in only in Ekuaibao', zh: '只能在易快报中填写' },
};

const SOURCES: Record<Source['of'], Phrase> = {
  staff: { en: "An employee's name or code", zh: '员工的姓名或工号' },
  department: { en: "A department's name, path or code", zh: '部门的名称、路径或编码' },
  city: { en: "A city's name", zh: '城市名称' },
  payee: { en: 'The name of an account that you may pay into', zh: '你可用的收款账户名称' },
  requisition: {
    en: 'The title or number of one of your approved requisitions',
    zh: '你已获批的申请单的标题或单号',
  },
  archive: { en: "An item's name or code", zh: '档案项的名称或编码' },
  object: { en: "A record's name or code", zh: '业务对象的名称或编码' },
  enum: { en: 'One of', zh: '可选' },
};

export function describeField(field: Field, language: Language): TemplateFields['fields'][number] {
  const { name, label, required } = field;
  const what = field.kind === 'reference' ? SOURCES[field.source.of] : KINDS[field.kind];
  const choices = choicesOf(field).join(language === 'zh' ? '、' : ', ');
  const start = choices ? { en: `${what.en}: ${choices}`, zh: `${what.zh}：${choices}` } : what;
  return {
    name,
    label,
    type: field.kind === 'reference' ? field.source.of : field.kind,
    required,
    max_length: (field.kind === 'text' && field.maxLength) || null,
    description: [start, ...limitsOf(field)]
      .map((part) => part[language])
      .join(language === 'zh' ? '；' : '; '),
  };
}

function choicesOf(field: Field): string[] {
  if ('rowTypes' in field) {
    return field.rowTypes.map(
      ({ name, fields }) => `${name} (${fields.map(({ label }) => label).join(', ')})`,
    );
  }
  if (field.kind !== 'reference' || field.source.of !== 'enum') return [];
  return (ENUMS.get(field.source.name) ?? []).map(({ name }) => name);
}

function limitsOf(field: Field): Phrase[] {
  const limits: Phrase[] = [];
  if ('min' in field && field.min) limits.push({ en: `at least ${field.min}`, zh: `不低于 ${field.min}` });
  if ('max' in field && field.max) limits.push({ en: `at most ${field.max}`, zh: `不高于 ${field.max}` });
  if (field.kind === 'text' && field.maxLength) {
    limits.push({ en: `at most ${field.maxLength} characters`, zh: `最多 ${field.maxLength} 个字` });
  }
  if (field.kind === 'reference' && field.multiple) limits.push({ en: 'several may be given', zh: '可多选' });
  return limits;
}
