import { AppError, type Phrase } from '@app/core';

export function unsupportedContent(what: Phrase): AppError {
  return refusal('UNSUPPORTED_FILE', {
    en: `The file's content is ${what.en}, which is not supported. Use a spreadsheet saved as .xlsx, .xls or .csv.`,
    zh: `文件的实际内容是${what.zh}，不受支持。请使用另存为 .xlsx、.xls 或 .csv 的表格。`,
  });
}

export function noBytes(): AppError {
  return refusal('EMPTY_FILE', { en: 'The file is empty (0 bytes).', zh: '文件为空（0 字节）。' });
}

export function noData(): AppError {
  return refusal('EMPTY_FILE', {
    en: 'The file is empty: no sheet holds a row of data.',
    zh: '文件为空：所有工作表中都没有数据行。',
  });
}

export function damaged(cause?: unknown): AppError {
  const text = {
    en: 'The file is damaged or truncated. Save or download it again.',
    zh: '文件已损坏或不完整，请重新保存或下载。',
  };
  return refusal('DAMAGED_FILE', text, cause);
}

export function unclosedQuote(row: number): AppError {
  return refusal('DAMAGED_FILE', {
    en: `The file is damaged or truncated: a quotation mark in row ${row} is never closed.`,
    zh: `文件已损坏或不完整：第 ${row} 行的引号没有闭合。`,
  });
}

export function passwordProtected(): AppError {
  return refusal('PASSWORD_PROTECTED', {
    en: 'The file is password-protected. Save a copy without the password and use that.',
    zh: '文件已用密码加密，请另存一份不带密码的副本后再试。',
  });
}

export function overLimit(limit: number, what: Phrase): AppError {
  const count = limit.toLocaleString('en');
  return refusal('TOO_MUCH_DATA', {
    en: `The file is too large to read: it has more than ${count} ${what.en}. Split it into smaller files.`,
    zh: `文件过大，无法读取：${what.zh}超过 ${count}。请拆分成较小的文件。`,
  });
}

function refusal(code: string, text: Phrase, cause?: unknown): AppError {
  return new AppError('bad_input', code, text, { cause });
}
