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
  readonly title = { en: 'Company sign-in', zh: '企业登录' };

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
      yield { status: 'skipped', text: notConfigured().text };
      return;
    }
    const redirectUri = new URL(CALLBACK_PATH, publicUrl ?? `http://127.0.0.1:${port}`).href;
    let suspects = ['OIDC_ISSUER'];
    try {
      const { issuer, claims_supported: claims } = await this.provider.metadata();
      yield {
        status: 'ok',
        text: {
          en: `${issuer} is an OpenID Connect provider.`,
          zh: `${issuer} 是 OpenID Connect 身份提供方。`,
        },
      };
      if (issuer.startsWith('http:'))
        yield {
          status: 'warning',
          text: {
            en: 'The provider has plain HTTP, so the secret travels unencrypted.',
            zh: '身份提供方使用 HTTP，密钥会以明文传输。',
          },
        };
      if (claims && !claims.includes('email_verified')) {
        const text = {
          en: 'The provider lists no claim email_verified. Without it, no e-mail links or admits a user.',
          zh: '身份提供方未列出 email_verified 声明，因此无法凭邮箱关联员工或准许登录。',
        };
        yield { status: 'warning', text };
      }
      suspects = ['OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET'];
      await this.provider.tryClient(redirectUri);
      yield {
        status: 'ok',
        text: { en: 'It accepts the client id and secret.', zh: '它接受了客户端 ID 和密钥。' },
      };
    } catch (error) {
      if (!(error instanceof SignInFailure)) throw error;
      yield {
        status: 'failed',
        text: {
          en: `Check ${suspects.join(' and ')}: ${error.detail}`,
          zh: `请检查 ${suspects.join(' 和 ')}：${error.detail}`,
        },
      };
    }
    yield publicUrl
      ? {
          status: 'ok',
          text: {
            en: `The redirect URI to register is ${redirectUri}`,
            zh: `需要登记的回调地址是 ${redirectUri}`,
          },
        }
      : {
          status: 'warning',
          text: {
            en: `With no PUBLIC_URL, the redirect URI follows the browser's address, such as ${redirectUri}`,
            zh: `未设置 PUBLIC_URL，回调地址随浏览器的地址而定，例如 ${redirectUri}`,
          },
        };
  }
}
