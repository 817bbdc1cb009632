import { Settings } from '@app/config';
import { ownOrigin } from '@app/http';
import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { notLoggedIn } from './account-errors.js';
import { Credentials, type Identity, TOKEN_PREFIX } from './credentials.service.js';
import { OAuthRecordsStore } from './oauth/oauth-records.store.js';
import { RESOURCE_METADATA_PATH, resourceAt, SCOPE } from './oauth/terms.js';

/** The one verifier of the tokens that MCP clients send. */
@Injectable()
export class McpAccess {
  constructor(
    private readonly settings: Settings,
    private readonly credentials: Credentials,
    private readonly records: OAuthRecordsStore,
  ) {}

  async identify(request: Request): Promise<Identity> {
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (!token) throw notLoggedIn();
    if (token.startsWith(TOKEN_PREFIX)) return this.credentials.identify('token', token);

    const issued = await this.records.find('AccessToken', token);
    if (issued?.aud !== resourceAt(ownOrigin(request, this.settings.publicUrl))) throw notLoggedIn();
    return this.credentials.identify('app', String(issued.grantId));
  }

  /** The `WWW-Authenticate` header that tells a refused client how to sign in. */
  challenge(request: Request, error?: 'invalid_token' | 'insufficient_scope'): string {
    const metadata = `${ownOrigin(request, this.settings.publicUrl)}${RESOURCE_METADATA_PATH}/mcp`;
    return `Bearer ${error ? `error="${error}", ` : ''}resource_metadata="${metadata}", scope="${SCOPE}"`;
  }
}
