import type { LoggedInCaller } from '@app/accounts';
import type { Request, Response } from 'express';

export interface McpCaller extends LoggedInCaller {
  /** The start of a link to the portal. */
  origin: string;
}

/** One POST, whose sender is known and whose body has been read. */
export interface Exchange {
  request: Request;
  response: Response;
  body: unknown;
  caller: McpCaller;
  /** False when the client takes only plain JSON, which leaves no room for anything before the result. */
  streams: boolean;
}
