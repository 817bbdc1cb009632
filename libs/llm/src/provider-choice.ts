import { Audit } from '@app/audit';
import { Settings } from '@app/config';
import { AppError, type Language, type Provider } from '@app/core';
import { providerSchema } from '@app/core/core.contract.js';
import { Database, StoredValues } from '@app/database';
import { Injectable } from '@nestjs/common';
import {
  type Pinnable,
  type ProviderChange,
  providerChangeSchema,
  type ProviderSettings,
} from './llm.contract.js';
import { LABELS, notConfigured } from './providers.js';

const STORED_AS = 'llm_provider';

type Policy = Pick<ProviderSettings, 'provider' | 'pins' | 'users_may_choose'>;

interface Work {
  assistant: Pinnable;
  requested?: Provider | null;
  internalOnly: boolean;
}

/** Decides which provider a piece of work runs on. It never puts one in the place of the other. */
@Injectable()
export class ProviderChoice {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly values: StoredValues,
    private readonly audit: Audit,
  ) {}

  /** Null means that there is no model for this work, so it runs by rules. */
  async choose({ assistant, requested, internalOnly }: Work): Promise<Provider | null> {
    if (internalOnly) return this.ifConfigured('internal');

    const policy = await this.policy();
    const pin = policy.pins[assistant];
    const standing = pin ?? policy.provider;
    if (!requested) return this.ifConfigured(standing);

    const mayChoose = policy.users_may_choose && !pin;
    if (requested !== standing && !mayChoose) throw choiceNotAllowed(standing);
    this.assertConfigured(requested);
    return requested;
  }

  async describe(language: Language): Promise<ProviderSettings> {
    const policy = await this.policy();
    const { endpoints } = this.settings;
    return {
      ...policy,
      label: LABELS[policy.provider][language],
      model: endpoints[policy.provider]?.model ?? null,
      available: providerSchema.options.flatMap((provider) => {
        const endpoint = endpoints[provider];
        return endpoint ? [{ provider, label: LABELS[provider][language], model: endpoint.model }] : [];
      }),
    };
  }

  async change(change: ProviderChange): Promise<void> {
    for (const provider of [change.provider, ...Object.values(change.pins ?? {})]) {
      if (provider) this.assertConfigured(provider);
    }
    await this.database.transaction(async () => {
      const earlier = await this.changes();
      await this.values.set(STORED_AS, { ...earlier, ...change, pins: { ...earlier.pins, ...change.pins } });
      const { pins = {}, ...rest } = change;
      const pinned = Object.entries(pins).map(
        ([assistant, provider]) => [`pins.${assistant}`, provider] as const,
      );
      await this.audit.record('provider.change', { details: { ...rest, ...Object.fromEntries(pinned) } });
    });
  }

  /** Only what an admin changed is stored, so the rest keeps following the settings. */
  private async changes(): Promise<ProviderChange> {
    return providerChangeSchema.parse((await this.values.get(STORED_AS)) ?? {});
  }

  private async policy(): Promise<Policy> {
    const changes = await this.changes();
    const internal = this.ifConfigured('internal');
    const firstConfigured = internal ?? this.ifConfigured('external');
    return {
      provider: changes.provider ?? this.settings.defaultProvider ?? firstConfigured ?? 'internal',
      pins: { analyst: null, ekuaibao: internal, bip: internal, context: internal, ...changes.pins },
      users_may_choose: changes.users_may_choose ?? false,
    };
  }

  private ifConfigured(provider: Provider): Provider | null {
    return this.settings.endpoints[provider] ? provider : null;
  }

  private assertConfigured(provider: Provider): void {
    if (!this.settings.endpoints[provider]) throw notConfigured(provider);
  }
}

function choiceNotAllowed(standing: Provider): AppError {
  return new AppError('forbidden', 'PROVIDER_NOT_ALLOWED', {
    en: `This assistant is set to the ${standing} model, and only an admin can change that.`,
    zh: `该助手已设定为使用${LABELS[standing].zh}，只有管理员可以更改。`,
  });
}
