import { AdminOnly } from '@app/accounts';
import type { Language } from '@app/core';
import { RequestLanguage, Returns } from '@app/http';
import { Body, Controller, Get, Post } from '@nestjs/common';
import {
  type ProviderChange,
  providerChangeSchema,
  type ProviderSettings,
  providerSettingsSchema,
} from './llm.contract.js';
import { ProviderChoice } from './provider-choice.js';

@Controller('api/settings/provider')
export class ProviderController {
  constructor(private readonly choice: ProviderChoice) {}

  @Get()
  @Returns(providerSettingsSchema, 'Show which model answers')
  show(@RequestLanguage('zh') language: Language): Promise<ProviderSettings> {
    return this.choice.describe(language);
  }

  @Post()
  @AdminOnly()
  @Returns(providerSettingsSchema, 'Switch the model, pin an assistant to one, or let users choose')
  async change(
    @Body({ schema: providerChangeSchema }) change: ProviderChange,
    @RequestLanguage('zh') language: Language,
  ): Promise<ProviderSettings> {
    await this.choice.change(change);
    return this.choice.describe(language);
  }
}
