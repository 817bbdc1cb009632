import type { ErrorReply, Ok } from '@app/core/core.contract.js';
import i18next from 'i18next';

/** A refusal by the server, with its message in the user's language. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function isLoggedOut(error: unknown): boolean {
  return error instanceof ApiError && error.status === 401;
}

export async function request<Reply = Ok>(
  method: 'GET' | 'POST' | 'PUT' | 'DELETE',
  path: string,
  body?: object,
): Promise<Reply> {
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await reach(`/api${path}`, {
    method,
    headers: { 'Accept-Language': i18next.language, ...(isJson && { 'Content-Type': 'application/json' }) },
    body: isJson ? JSON.stringify(body) : body,
  });
  return (await response.json()) as Reply;
}

/** Like `fetch`, but every failure is an error that a person can read. */
export async function reach(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((cause: unknown) => {
    throw new Error(i18next.t('errors.unreachable'), { cause });
  });
  if (response.ok) return response;

  // A proxy in front of the server sends errors that are not in our format.
  const { status } = response;
  const reply = (await response.json().catch(() => null)) as Partial<ErrorReply> | null;
  throw new ApiError(status, reply?.error?.message ?? i18next.t('errors.status', { status }));
}
