import { randomUUID } from 'node:crypto';
import { AppError } from '@app/core';
import { LlmGateway, ProviderChoice } from '@app/llm';
import { Injectable, Logger, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { concatMap, mergeMap, type Subscription } from 'rxjs';
import { z } from 'zod';
import { TemplateChanges } from '../tenant/template-changes.service.js';
import type { Field, Template } from '../tenant/template.js';
import { canBeAlias } from './aliases.service.js';
import { AliasesStore } from './aliases.store.js';
import { askForAliases } from './mapping.prompt.js';
import { scopeOfField } from './vocabulary.js';

const share = z.number().min(0).max(1);
const proposalsSchema = z.object({
  phrases: z.array(z.object({ phrase: z.string().trim(), importance: share, confidence: share })),
});
const MOST_PHRASES = 10;

/** Asks the model how people will speak of a field that an admin has just added. */
@Injectable()
export class AliasProposer implements OnModuleInit, OnModuleDestroy {
  private readonly logger = new Logger(AliasProposer.name);
  private readonly stopping = new AbortController();
  private subscription?: Subscription;

  constructor(
    private readonly changes: TemplateChanges,
    private readonly providers: ProviderChoice,
    private readonly gateway: LlmGateway,
    private readonly store: AliasesStore,
  ) {}

  onModuleInit(): void {
    this.subscription = this.changes.added
      .pipe(
        mergeMap(({ template, fields }) => fields.map((field) => ({ template, field }))),
        concatMap(({ template, field }) =>
          this.propose(template, field).catch((error: unknown) => {
            if (!this.stopping.signal.aborted)
              this.logger.warn(`No keywords for ${field.label}: ${AppError.from(error).message}`);
          }),
        ),
      )
      .subscribe();
  }

  onModuleDestroy(): void {
    this.subscription?.unsubscribe();
    this.stopping.abort();
  }

  private async propose(template: Template, field: Field): Promise<void> {
    const provider = await this.providers.choose({ assistant: 'ekuaibao', internalOnly: false });
    if (!provider) return;
    const { signal } = this.stopping;
    const request = { provider, internalOnly: false, requestId: randomUUID(), userId: null, signal };
    const { phrases } = await this.gateway.extract(
      { ...request, messages: askForAliases(template, field) },
      proposalsSchema,
    );
    for (const { phrase, importance, confidence } of phrases
      .filter((one) => canBeAlias(one.phrase))
      .slice(0, MOST_PHRASES)) {
      await this.store.put({
        ownerId: null,
        scope: scopeOfField(template, field),
        field: field.label,
        phrase,
        value: null,
        importance: Math.round(importance * 100),
        confidence: Math.round(confidence * 100),
      });
    }
  }
}
