import { AppError, clip, type Language } from '@app/core';
import { Logger } from '@nestjs/common';

export const RPC_CODES = {
  refused: -32000,
  unknownSession: -32001,
  unknownResource: -32002,
  invalidRequest: -32600,
  unknownMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
  brokenJson: -32700,
} as const;

/** A message can quote a value of any length. */
const MAX_MESSAGE_LENGTH = 4000;

const logger = new Logger('Mcp');

/** A JSON-RPC error. Both SDKs send the code, message and data of whatever a handler throws. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: object,
  ) {
    super(message);
  }

  static from(thrown: unknown, language: Language): RpcError {
    if (thrown instanceof RpcError) return thrown;
    const { kind, code, message } = safeError(thrown, language);
    const codes: Partial<Record<typeof kind, number>> = {
      bad_input: RPC_CODES.invalidParams,
      not_found: RPC_CODES.invalidParams,
      internal: RPC_CODES.internal,
    };
    return new RpcError(codes[kind] ?? RPC_CODES.refused, message, { code });
  }
}

/** A request that is turned away before it reaches a handler, with a status of its own. */
export class HttpRefusal extends RpcError {
  constructor(
    readonly status: number,
    code: number,
    message: string,
  ) {
    super(code, message);
  }
}

/** What a client may be told. Anything unexpected goes to the log instead. */
export function safeError(
  thrown: unknown,
  language: Language = 'en',
): Pick<AppError, 'kind' | 'code' | 'message'> {
  const error = AppError.from(thrown);
  if (error.kind === 'internal') logger.error(error.cause ?? error);
  return { kind: error.kind, code: error.code, message: clip(error.text[language], MAX_MESSAGE_LENGTH) };
}

/** Stands around every handler, since the SDKs would send the message of any error. */
export async function withSafeErrors<Result>(
  language: Language,
  handle: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await handle();
  } catch (thrown) {
    throw RpcError.from(thrown, language);
  }
}
