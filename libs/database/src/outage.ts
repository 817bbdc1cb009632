import { AppError } from '@app/core';
import { QueryRunnerAlreadyReleasedError, QueryRunnerProviderAlreadyReleasedError } from 'typeorm';

const DATABASE_UNAVAILABLE = 'DATABASE_UNAVAILABLE';

// The network's, then PostgreSQL's: a broken connection, too many of them, an idle transaction, and a stop or start.
const CODES =
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN|0800.|53300|25P03|57P0[123])$/;
// The driver gives these no code.
const MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Client .* is not queryable)/;

/** Whether PostgreSQL could not be reached, as opposed to refusing a statement. */
export function isOutage(error: unknown): error is Error {
  if (!(error instanceof Error)) return false;
  const code = String((error as { code?: unknown }).code);
  return (
    code === DATABASE_UNAVAILABLE ||
    CODES.test(code) ||
    MESSAGES.test(error.message) ||
    error instanceof QueryRunnerAlreadyReleasedError ||
    error instanceof QueryRunnerProviderAlreadyReleasedError
  );
}

export const databaseUnavailable = (cause: Error): AppError =>
  new AppError(
    'unavailable',
    DATABASE_UNAVAILABLE,
    {
      en: 'Atrium cannot reach its database just now. Work that it has accepted goes on once the database is back. Please try again in a moment.',
      zh: 'Atrium 暂时无法连接数据库。已受理的任务会在数据库恢复后继续。请稍后再试。',
    },
    { cause },
  );
