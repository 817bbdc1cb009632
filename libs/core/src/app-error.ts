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
    const text = isDiskFull(error)
      ? { en: "The server's disk is full.", zh: '服务器磁盘已满。' }
      : {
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

function isDiskFull(error: unknown): boolean {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return code === 'ENOSPC' || code === 'SQLITE_FULL';
}
