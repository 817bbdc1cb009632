import { Settings } from '@app/config';
import { type Check, CheckRegistry, type Finding } from '@app/core';
import { Injectable } from '@nestjs/common';
import { CALLBACK_PATH } from './company-sign-in.service.js';
import { IdentityProvider } from './identity-provider.client.js';
import { notConfigured, SignInFailure } from './sign-in-failure.js';

/** What `atrium doctor` finds out about the provider. */
@Injectable()
export class CompanySignInCheck implements Check {
  readonly name = 'company sign-in';

  constructor(
    registry: CheckRegistry,
    private readonly settings: Settings,
    private readonly provider: IdentityProvider,
  ) {
    registry.register(this);
  }

  async *run(): AsyncIterable<Finding> {
    const { companySignIn, publicUrl, port } = this.settings;
    if (!companySignIn) {
      yield { status: 'skipped', text: notConfigured().message };
      return;
    }
    const redirectUri = new URL(CALLBACK_PATH, publicUrl ?? `http://127.0.0.1:${port}`).href;
    let suspects = 'OIDC_ISSUER';
    try {
      const { issuer, claims_supported: claims } = await this.provider.metadata();
      yield { status: 'ok', text: `${issuer} is an OpenID Connect provider.` };
      if (issuer.startsWith('http:'))
        yield { status: 'warning', text: 'The provider has plain HTTP, so the secret travels unencrypted.' };
      if (claims && !claims.includes('email_verified')) {
        const text =
          'The provider lists no claim email_verified. Without it, no e-mail links or admits a user.';
        yield { status: 'warning', text };
      }
      suspects = 'OIDC_CLIENT_ID and OIDC_CLIENT_SECRET';
      await this.provider.tryClient(redirectUri);
      yield { status: 'ok', text: 'It accepts the client id and secret.' };
    } catch (error) {
      if (!(error instanceof SignInFailure)) throw error;
      yield { status: 'failed', text: `Check ${suspects}: ${error.detail}` };
    }
    yield publicUrl
      ? { status: 'ok', text: `The redirect URI to register is ${redirectUri}` }
      : {
          status: 'warning',
          text: `With no PUBLIC_URL, the redirect URI follows the browser's address, such as ${redirectUri}`,
        };
  }
}
