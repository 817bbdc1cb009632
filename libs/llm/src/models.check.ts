import { Settings } from '@app/config';
import { AppError, type Check, CheckRegistry, type Finding, type Provider } from '@app/core';
import { providerSchema } from '@app/core/core.contract.js';
import { Injectable } from '@nestjs/common';
import { ConnectionTest } from './connection-test.js';
import { ProviderChoice } from './provider-choice.js';
import { LABELS, notConfigured, settingPrefix } from './providers.js';

@Injectable()
export class ModelsCheck implements Check {
  readonly name = 'models';
  readonly title = { en: 'Models', zh: '模型' };

  constructor(
    registry: CheckRegistry,
    private readonly settings: Settings,
    private readonly choice: ProviderChoice,
    private readonly connectionTest: ConnectionTest,
  ) {
    registry.register(this);
  }

  async *run(): AsyncIterable<Finding> {
    yield* await Promise.all(providerSchema.options.map((provider) => this.about(provider)));

    const { provider, pins, available } = await this.choice.describe('en');
    const missing = [provider, ...Object.values(pins)].find((one) => one && !this.settings.endpoints[one]);
    if (!missing || available.length === 0) return;
    const setting = `${settingPrefix(missing)}_BASE_URL`;
    yield {
      status: 'warning',
      text: {
        en: `The switch or a pin names the ${missing} model, so rules answer there. Choose the other model, or set ${setting}.`,
        zh: `默认模型或某个助手选用了${LABELS[missing].zh}，因此由规则作答。请改选另一个模型，或设置 ${setting}。`,
      },
    };
  }

  private async about(provider: Provider): Promise<Finding> {
    const endpoint = this.settings.endpoints[provider];
    if (!endpoint) return { status: 'skipped', text: notConfigured(provider).text };
    // A server that holds one model needs no name for it.
    const model = endpoint.model || new URL(endpoint.baseUrl).host;
    try {
      const ms = await this.connectionTest.run(provider, null);
      const en = `The ${provider} model, ${model}, answered in ${ms} ms.`;
      return { status: 'ok', text: { en, zh: `${LABELS[provider].zh} ${model} 已应答，用时 ${ms} 毫秒。` } };
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return { status: 'failed', text: error.text };
    }
  }
}
