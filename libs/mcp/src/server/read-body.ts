import { promisify } from 'node:util';
import { MAX_UPLOAD_BYTES } from '@app/files/upload-limit.contract.js';
import { json, type Request, type Response } from 'express';
import { HttpRefusal, RPC_CODES } from './rpc-error.js';

// The largest upload in base64, and room for the message around it.
const MAX_BODY_BYTES = Math.ceil(MAX_UPLOAD_BYTES / 3) * 4 + 2 ** 20;

const parse = promisify(json({ limit: MAX_BODY_BYTES, strict: false }));

export async function readBody(request: Request, response: Response): Promise<unknown> {
  if (request.is('json') === false) {
    throw new HttpRefusal(415, RPC_CODES.invalidRequest, 'The content type must be application/json.');
  }
  try {
    await parse(request, response);
  } catch (error) {
    // The parser's own message quotes the body.
    throw (error as { status?: number }).status === 413 ? tooLarge() : brokenJson();
  }
  if (request.body === undefined) throw brokenJson();
  return request.body;
}

const brokenJson = (): HttpRefusal =>
  new HttpRefusal(400, RPC_CODES.brokenJson, 'The body is not valid JSON.');

const tooLarge = (): HttpRefusal =>
  new HttpRefusal(
    413,
    RPC_CODES.invalidRequest,
    `The body is too large. A file may have ${MAX_UPLOAD_BYTES / 2 ** 20} MB before it is encoded.`,
  );
