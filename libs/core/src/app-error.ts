import type { Phrase } from './core.contract.js';

/** What went wrong, in terms that every transport can translate into its own. */
export type ErrorKind =
  | 'bad_input'
  | 'not_logged_in'
  | 'forbidden'
  | 'not_found'
  | 'wrong_state'
  | 'too_fast'
  | 'internal'
  | 'outside_failure'
  | 'not_configured'
  | 'unavailable';

/** An `AppError` as plain data, to store it or to send it between processes. */
export interface Failure {
  kind: ErrorKind;
  code: string;
  text: Phrase;
}

/** A failure whose text names its cause and is safe to show to the user. */
export class AppError extends Error {
  constructor(
    readonly kind: ErrorKind,
    readonly code: string,
    readonly text: Phrase,
    options?: ErrorOptions,
  ) {
    super(text.en, options);
  }

  /** Any other error may hold secrets or paths, so it is kept as the cause, for the log alone. */
  static from(error: unknown): AppError {
    if (error instanceof AppError) return error;
    if (isDiskFull(error)) return diskFull(error);
    const text = {
      en: 'Something went wrong inside Atrium. The server log has the details.',
      zh: 'Atrium 内部出错，详情见服务器日志。',
    };
    return new AppError('internal', 'INTERNAL', text, { cause: error });
  }

  static revive({ kind, code, text }: Failure): AppError {
    return new AppError(kind, code, text);
  }

  toFailure(): Failure {
    return { kind: this.kind, code: this.code, text: this.text };
  }
}

/** Also the answer for what belongs to someone else, so that its existence is not given away. */
export function notFound(what: Phrase): AppError {
  return new AppError('not_found', 'NOT_FOUND', {
    en: `${what.en} was not found.`,
    zh: `未找到${what.zh}。`,
  });
}

/** The answer to a caller with `withholdInternal` who asks for internal-only data. */
export function withheld(): AppError {
  return new AppError('forbidden', 'INTERNAL_ONLY', {
    en: 'This is internal-only data, which is not handed to MCP clients. Use the portal, or ask an admin to allow it.',
    zh: '这是仅限内部的数据，不会提供给 MCP 客户端。请在门户中使用，或请管理员开放。',
  });
}

/** From the file system, from SQLite, from PostgreSQL, and our own. */
const DISK_FULL_CODES: unknown[] = [
  'ENOSPC',
  'EDQUOT',
  'SQLITE_FULL',
  'SQLITE_IOERR_SHMSIZE',
  '53100',
  'DISK_FULL',
];

export function isDiskFull(error: unknown): boolean {
  return DISK_FULL_CODES.includes((error as { code?: unknown } | null | undefined)?.code);
}

function diskFull(cause: unknown): AppError {
  const text = {
    en: "The server's disk is full, so this could not be done. Nothing stored is lost. Ask an admin to make room, then try again.",
    zh: '服务器磁盘已满，本次操作未能完成。已保存的内容不受影响。请联系管理员腾出空间后重试。',
  };
  return new AppError('unavailable', 'DISK_FULL', text, { cause });
}
