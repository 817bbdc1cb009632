import { AppError, clip } from '@app/core';

export interface OutputOptions {
  json?: boolean;
}

/** Text from a file or a model must not move the cursor or retitle the window. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '');

export function print<Value>(value: Value, { json }: OutputOptions, asText: (value: Value) => string): void {
  console.log(json ? JSON.stringify(value, null, 2) : printable(asText(value)));
}

/** Shows what is going on, on standard error, and only when that is a terminal. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY) return;
  const line = clip(printable(text).replace(/\s+/g, ' '), 200);
  console.error(`\x1b[2m· ${line}\x1b[0m`);
}

/** Names the file in the error, if `work` fails. */
export function aboutFile<Result>(path: string, work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => {
    if (error instanceof AppError) error.message = `${path}: ${error.message}`;
    throw error;
  });
}
