import { AppError, type Language, type Phrase } from '@app/core';
import type { GivenTable } from '@app/files';
import type { ExpenseDocument } from '../expenses.contract.js';
import { dayOf, type ShownField } from './document-fields.js';

export type ShownDocument = Omit<ExpenseDocument, 'held_by' | 'fields'> & { fields: ShownField[] };

const NAME: Phrase = { en: 'My documents', zh: '我的单据' };
const COLUMNS: Record<Language, string[]> = {
  en: ['Code', 'Title', 'Template', 'State', 'Created', 'Amount'],
  zh: ['单号', '标题', '模板', '状态', '创建日期', '金额'],
};
/** They have a column already. */
const SHOWN_FIRST = ['title', 'requisitionMoney'];

const nothingToSave = (): AppError =>
  new AppError('wrong_state', 'NO_DOCUMENTS', {
    en: 'You have no requisitions to save yet.',
    zh: '你还没有可保存的申请单。',
  });

/** A row for each document. Fields of one label share a column, whatever their templates. */
export function documentsTable(documents: ShownDocument[], language: Language, timeZone: string): GivenTable {
  if (documents.length === 0) throw nothingToSave();
  const cells = documents.map(({ fields }) => {
    const own = fields.filter(({ name }) => !SHOWN_FIRST.includes(name));
    const taken = new Set(COLUMNS[language]);
    return new Map(
      own.map(({ name, label, value, decimal }) => {
        const column = taken.has(label) ? `${label} (${name})` : label;
        taken.add(column);
        return [column, decimal ?? value];
      }),
    );
  });
  const labels = [...new Set(cells.flatMap((row) => [...row.keys()]))];
  return {
    name: NAME[language],
    columns: [...COLUMNS[language], ...labels],
    rows: documents.map(({ code, title, template, state_text, created_at, amount }, at) => [
      ...[code, title, template, state_text, dayOf(Date.parse(created_at), { timeZone }), amount],
      ...labels.map((label) => cells[at]!.get(label)),
    ]),
  };
}
