import { Settings } from '@app/config';
import { ownOrigin } from '@app/http';
import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { notLoggedIn } from './account-errors.js';
import { Credentials, type Identity } from './credentials.service.js';

/** The one verifier of the tokens that MCP clients send. */
@Injectable()
export class McpAccess {
  constructor(
    private readonly settings: Settings,
    private readonly credentials: Credentials,
  ) {}

  async identify(request: Request): Promise<Identity> {
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (!token) throw notLoggedIn();
    return this.credentials.identify('token', token);
  }

  /** The `WWW-Authenticate` header that tells a refused client how to sign in. */
  challenge(request: Request, error?: 'invalid_token' | 'insufficient_scope'): string {
    const metadata = `${ownOrigin(request, this.settings.publicUrl)}/.well-known/oauth-protected-resource/mcp`;
    return `Bearer ${error ? `error="${error}", ` : ''}resource_metadata="${metadata}"`;
  }
}
