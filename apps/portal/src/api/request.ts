import type { ErrorReply, Ok } from '@app/core/core.contract.js';
import i18next from 'i18next';

/** A refusal by the server, with its message in the user's language. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

export function isLoggedOut(error: unknown): boolean {
  return error instanceof ApiError && error.status === 401;
}

export function request<Reply = Ok>(
  ...[method, path, ...rest]: Parameters<typeof requestAt>
): Promise<Reply> {
  return requestAt(method, `/api${path}`, ...rest);
}

/** For the few routes that are not under /api. */
export async function requestAt<Reply>(
  method: 'GET' | 'POST' | 'PUT' | 'DELETE',
  path: string,
  body?: object,
  headers?: Record<string, string>,
): Promise<Reply> {
  const response = await reach(path, {
    method,
    headers: {
      ...(body && { 'Content-Type': 'application/json' }),
      ...headers,
    },
    body: JSON.stringify(body),
  });
  return (await response.json()) as Reply;
}

/** Uses XMLHttpRequest, since `fetch` cannot tell how much of a body it has sent. */
export function postForm<Reply>(
  path: string,
  form: FormData,
  onProgress?: (percent: number) => void,
  signal?: AbortSignal,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open('POST', `/api${path}`);
    call.responseType = 'json';
    call.upload.onprogress = ({ loaded, total }) => onProgress?.(Math.floor((100 * loaded) / total));
    call.onerror = () => reject(unreachable());
    call.onabort = () => reject(signal?.reason as Error);
    signal?.addEventListener('abort', () => call.abort());
    call.onload = () => {
      if (call.status === 200 && call.response) resolve(call.response as Reply);
      else reject(refusal(call.status, call.response));
    };
    call.send(form);
  });
}

/** Like `fetch`, but every failure is an error that a person can read. */
export async function reach(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((cause: unknown) => {
    throw unreachable(cause);
  });
  if (response.ok) return response;
  throw refusal(response.status, await response.json().catch(() => null));
}

function unreachable(cause?: unknown): Error {
  return new Error(i18next.t('errors.unreachable'), { cause });
}

function refusal(status: number, body: unknown): ApiError {
  // A proxy in front of the server sends errors that are not in our format.
  const reply = body as Partial<ErrorReply> | null;
  return new ApiError(
    status,
    reply?.error?.message ?? i18next.t('errors.status', { status }),
    reply?.error?.code,
  );
}
