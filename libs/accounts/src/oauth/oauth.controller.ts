import { Settings } from '@app/config';
import { clientAddress, ownOrigin } from '@app/http';
import { Injectable } from '@nestjs/common';
import { type NextFunction, type Request, type Response, Router } from 'express';
import { OAuthProviders } from './oauth-providers.service.js';
import { REGISTRATION_WINDOW_S, RegistrationThrottle } from './registration-throttle.service.js';
import { RESOURCE_METADATA_PATH, resourceAt, SCOPE } from './terms.js';

// The portal's policy has `form-action 'self'`, which would keep a `form_post` reply from its app.
const CONTENT_POLICY = "default-src 'none'; script-src 'self'; frame-ancestors 'none'";

/** The routes that OAuth defines. oidc-provider reads their bodies itself, so they stand before Nest's parser. */
@Injectable()
export class OAuthController {
  readonly routes = Router()
    .get([RESOURCE_METADATA_PATH, `${RESOURCE_METADATA_PATH}/mcp`], this.describeResource.bind(this))
    .post('/oauth/register', this.throttleRegistration.bind(this))
    .all('/.well-known/oauth-authorization-server', this.passToProvider.bind(this))
    .all('/oauth/*rest', this.passToProvider.bind(this));

  constructor(
    private readonly settings: Settings,
    private readonly providers: OAuthProviders,
    private readonly throttle: RegistrationThrottle,
  ) {}

  private describeResource(request: Request, response: Response): void {
    const origin = ownOrigin(request, this.settings.publicUrl);
    response.set('Access-Control-Allow-Origin', '*').json({
      resource: resourceAt(origin),
      resource_name: 'Atrium',
      authorization_servers: [origin],
      scopes_supported: [SCOPE],
      bearer_methods_supported: ['header'],
    });
  }

  private async throttleRegistration(
    request: Request,
    response: Response,
    next: NextFunction,
  ): Promise<void> {
    if (await this.throttle.admit(clientAddress(request))) return next();
    response.status(429).set('Retry-After', String(REGISTRATION_WINDOW_S)).json({
      error: 'too_many_requests',
      error_description: 'Too many clients have registered from this address. Try again later.',
    });
  }

  private async passToProvider(request: Request, response: Response): Promise<void> {
    const provider = await this.providers.serving(request);
    await provider.callback()(request, response.set('Content-Security-Policy', CONTENT_POLICY));
  }
}
