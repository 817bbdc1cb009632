import { AppError, parseInput, type Phrase } from '@app/core';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { newUserSchema } from './accounts.contract.js';
import type { UserToAdd } from './users.service.js';

const rowSchema = z.strictObject({
  ...newUserSchema.partial({ password: true }).shape,
  is_admin: z.stringbool().optional(),
});

const refusal = ({ en, zh }: Phrase): AppError =>
  new AppError('bad_input', 'INVALID_USER_LIST', {
    en: `No user was added. ${en}`,
    zh: `未添加任何用户。${zh}`,
  });

export function usersFromCsv(csv: string): UserToAdd[] {
  const rows = readRows(csv);
  if (rows.length === 0)
    throw refusal({ en: 'The CSV has no line below its header.', zh: 'CSV 的表头下没有数据行。' });

  return rows.map(({ record, info }) => {
    try {
      return parseInput(
        rowSchema,
        Object.fromEntries(Object.entries(record).filter(([, value]) => value !== '')),
      );
    } catch (error) {
      const { text } = AppError.from(error);
      throw refusal({ en: `Line ${info.lines}: ${text.en}`, zh: `第 ${info.lines} 行：${text.zh}` });
    }
  });
}

interface Row {
  record: Record<string, string>;
  info: { lines: number };
}

function readRows(csv: string): Row[] {
  try {
    return parse<Row>(csv, {
      bom: true,
      columns: (header: string[]) => header.map((name) => name.toLowerCase()),
      info: true,
      relax_column_count_less: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      trim: true,
    });
  } catch (error) {
    // The parser's own message may quote a password.
    const { lines } = error as { lines: number };
    throw refusal({
      en: `Line ${lines} has a stray quote, or more fields than the header.`,
      zh: `第 ${lines} 行有多余的引号，或字段数多于表头。`,
    });
  }
}
