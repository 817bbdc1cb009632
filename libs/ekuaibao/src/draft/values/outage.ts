import { AppError } from '@app/core';

/** A draft can still be prepared while Ekuaibao is down. */
export async function unlessDown<Result>(lookUp: Promise<Result>): Promise<Result | undefined> {
  try {
    return await lookUp;
  } catch (error) {
    if (error instanceof AppError && error.kind === 'outside_failure') return undefined;
    throw error;
  }
}
