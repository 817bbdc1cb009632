import { AppError, clip } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import type { Client, Interaction, InteractionResults, default as Provider } from 'oidc-provider';
import type { Consent, ConsentAnswer } from '../accounts.contract.js';
import { Credentials, type Identity } from '../credentials.service.js';
import { ConnectedApps } from './connected-apps.service.js';
import { OAuthProviders } from './oauth-providers.service.js';
import { OAuthRecordsStore } from './oauth-records.store.js';
import { resourceAt, SCOPE } from './terms.js';

/** A sign-in that waits for its user's answer. */
export interface SignIn {
  provider: Provider;
  interaction: Interaction;
  client: Client;
}

const signInEnded = (): AppError =>
  new AppError('not_found', 'SIGN_IN_ENDED', {
    en: 'This sign-in has ended, or was begun in another browser. Start it again from the app.',
    zh: '此次登录已结束，或是在其他浏览器中发起的。请回到应用重新登录。',
  });

@Injectable()
export class Consents {
  constructor(
    private readonly database: Database,
    private readonly providers: OAuthProviders,
    private readonly records: OAuthRecordsStore,
    private readonly credentials: Credentials,
    private readonly apps: ConnectedApps,
  ) {}

  async find(id: string, request: Request, response: Response): Promise<SignIn> {
    const provider = await this.providers.serving(request);
    try {
      const interaction = await provider.interactionDetails(request, response);
      const client = await provider.Client.find(String(interaction.params.client_id));
      if (client && interaction.uid === id && !interaction.result) return { provider, interaction, client };
    } catch (error) {
      const { errors } = await import('./oidc.js');
      if (!(error instanceof errors.OIDCProviderError)) throw error;
    }
    throw signInEnded();
  }

  describe({ interaction, client }: SignIn): Consent {
    const { protocol, host } = new URL(String(interaction.params.redirect_uri));
    const redirectHost = /^https?:$/.test(protocol) ? host : `${protocol}//${host}`;
    // Invisible characters could turn the text around the name back to front.
    const name = client.clientName?.replace(/\p{C}/gu, '').trim();
    return {
      client_name: clip(name || redirectHost, 100),
      client_host: URL.parse(client.clientId)?.host ?? null,
      redirect_host: redirectHost,
    };
  }

  /** Returns the address at which the browser goes on. */
  answer(signIn: SignIn, { allow, read_only }: ConsentAnswer, user: Identity): Promise<string> {
    return this.database.transaction(async () => {
      // The password may have changed, or another answer come, since the request began.
      await this.credentials.confirm(user);
      const interaction = await signIn.provider.Interaction.find(signIn.interaction.uid);
      if (!interaction || interaction.result) throw signInEnded();

      interaction.result = allow
        ? await this.grant(signIn, user.userId, read_only)
        : { error: 'access_denied', error_description: 'The user did not allow access.' };
      await interaction.persist();
      return interaction.returnTo;
    });
  }

  private async grant(signIn: SignIn, userId: number, readOnly: boolean): Promise<InteractionResults> {
    const { provider, client } = signIn;
    const accountId = String(userId);
    const grant = new provider.Grant({ accountId, clientId: client.clientId });
    grant.addOIDCScope(SCOPE);
    grant.addResourceScope(resourceAt(provider.issuer), SCOPE);
    const grantId = await grant.save();

    await this.apps.add(grantId, { userId, readOnly, name: this.describe(signIn).client_name });
    // A client keeps its id, and is not told when we have forgotten it.
    await this.records.keepForGood('Client', client.clientId);
    return { login: { accountId, remember: false }, consent: { grantId } };
  }
}
