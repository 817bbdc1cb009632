import { Settings } from '@app/config';
import { type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { AuthGuard } from '@nestjs/passport';
import type { Request } from 'express';
import { Access } from './access.js';
import { adminOnly, foreignOrigin, notLoggedIn, readOnlyToken } from './account-errors.js';
import { Credentials, type Identity } from './credentials.service.js';
import { sha256 } from './secrets.js';

/** Stands before every route. */
@Injectable()
export class AccessGuard extends AuthGuard('cookie') {
  constructor(
    private readonly reflector: Reflector,
    private readonly settings: Settings,
    private readonly credentials: Credentials,
  ) {
    super();
  }

  override async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<Request>();
    const access = this.reflector.getAllAndOverride(Access, [context.getHandler(), context.getClass()]);
    const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];

    // A browser adds the cookie by itself, but never a token. Open routes are covered for the sake of login.
    if (!token && this.isFromAnotherSite(request)) throw foreignOrigin();
    if (access === 'open') return true;
    if (access === 'metrics' && this.isMetricsToken(token)) return true;

    if (access === 'extension') request.user = await this.credentials.identify('extension', token ?? '');
    else if (token) request.user = await this.credentials.identify('token', token);
    else await super.canActivate(context);

    const { isAdmin, readOnly } = request.user as Identity;
    if ((access === 'admin' || access === 'metrics') && !isAdmin) throw adminOnly();
    if (readOnly && access !== 'reads' && !['GET', 'HEAD'].includes(request.method)) throw readOnlyToken();
    return true;
  }

  override handleRequest<User>(error: Error | null, user: User | false): User {
    if (error || !user) throw error ?? notLoggedIn();
    return user;
  }

  /** Hashes are compared, so that the time taken tells nothing of the token. */
  private isMetricsToken(token = ''): boolean {
    const { metricsToken } = this.settings;
    return metricsToken !== undefined && sha256(token) === sha256(metricsToken);
  }

  private isFromAnotherSite({ headers: { origin, host } }: Request): boolean {
    if (origin === undefined) return false;
    if (!URL.canParse(origin)) return true;
    const { publicUrl } = this.settings;
    return (
      new URL(origin).host !== host?.toLowerCase() && !(publicUrl && new URL(publicUrl).origin === origin)
    );
  }
}
