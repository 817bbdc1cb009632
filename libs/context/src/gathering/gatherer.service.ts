import {
  AppError,
  type ContextItem,
  type ContextProvider,
  type ContextRequest,
  type ErrorKind,
} from '@app/core';
import { Injectable, Logger } from '@nestjs/common';
import { ContextCache } from '../cache/context-cache.js';
import type { ContextMetadata } from '../context.contract.js';
import type { Assembly } from './assemble.js';
import { fitToBudget, type Part } from './budget.js';
import { before } from './deadline.js';
import { type Fingerprint, fingerprintOf } from './delta.js';
import { pathOf } from './keys.js';
import { listItems } from './list-items.js';
import { type Order, requestFor } from './order.js';
import { entriesFor, overlaid } from './overlay.js';
import { Pieces } from './pieces.service.js';
import { deadlineOf, Providers } from './providers.service.js';
import { Scrubber } from './scrubber.service.js';
import { WaitingLine } from './waiting-line.js';

/** Ordinary text has 2 to 5. What is longer than this allows is not searched or counted. */
const MAX_CHARACTERS_PER_TOKEN = 16;
const BLAMES_THE_REQUEST: ErrorKind[] = ['bad_input', 'forbidden', 'not_found'];

export interface Gathered extends Assembly {
  fingerprint: Fingerprint;
  metadata: ContextMetadata;
}

/** By type. A provider that has failed is not called again for the same request. */
type Failures = Map<string, AppError>;

/** Makes the context for an order, or finds it in the cache. */
@Injectable()
export class Gatherer {
  private readonly logger = new Logger('Context');
  private readonly cache = new ContextCache<Gathered>();
  private readonly line = new WaitingLine();

  constructor(
    private readonly providers: Providers,
    private readonly pieces: Pieces,
    private readonly scrubber: Scrubber,
  ) {}

  gather(order: Order, priority: number): Promise<Gathered> {
    return this.line.run(priority, async () => {
      const failures: Failures = new Map();
      // Read before the items, so that a change in between makes the entry unreachable and not stale.
      const revisions = await this.askAll(order, failures, async (provider, request) =>
        provider.revision?.(request),
      );
      const { userId, language, withholdInternal = false } = order.caller;
      const key = {
        ...order,
        caller: { userId, language, withholdInternal },
        overlay: order.overlay?.id,
        revisions,
      };
      const cached = this.cache.get(key);
      if (cached) return { ...cached, metadata: { ...cached.metadata, cached: true } };

      const gathered = await this.make(order, failures);
      if (failures.size === 0 && !revisions.includes(undefined))
        this.cache.set(key, gathered, gathered.metadata.ttl);
      return gathered;
    });
  }

  private async make(order: Order, failures: Failures): Promise<Gathered> {
    const { types, overlay, maxTokens, caller } = order;
    const answers = await this.askAll(order, failures, (provider, request) => provider.getContext(request));
    const parts = types.map((type, index) => {
      const items = overlaid(answers[index] ?? [], entriesFor(type, overlay?.entries ?? []));
      if (items.length === 0 && !failures.has(type)) items.push({ path: [], renderings: [() => ({})] });
      return this.partOf(type, items, failures);
    });
    const { context, lists, tokenCount, levels } = await fitToBudget(parts, maxTokens);
    const omitted = await this.list(parts, (item) => !levels.has(item));
    const shortened = await this.list(parts, (item) => Boolean(levels.get(item)));
    const metadata: ContextMetadata = {
      tokenCount,
      generatedAt: new Date().toISOString(),
      ttl: Math.min(...types.map((type) => this.providers.named(type).capabilities.ttlSeconds)),
      cached: false,
      omitted: omitted.paths,
      omittedCount: omitted.count,
      shortened: shortened.paths,
      shortenedCount: shortened.count,
      failedProviders: await Promise.all(
        [...failures].map(async ([name, { code, text }]) => ({
          name,
          code,
          message: await this.scrubber.text(text[caller.language]),
        })),
      ),
    };
    return { context, lists, fingerprint: fingerprintOf(context), metadata };
  }

  /** In parallel, and in the order of the types. A provider that fails gives nothing. */
  private askAll<Answer>(
    order: Order,
    failures: Failures,
    ask: (provider: ContextProvider, request: ContextRequest) => Promise<Answer>,
  ): Promise<(Answer | undefined)[]> {
    const answers = order.types.map(async (type) => {
      if (failures.has(type)) return undefined;
      const provider = this.providers.named(type);
      try {
        return await this.providers.call(provider, (signal) =>
          ask(provider, requestFor(type, order, signal)),
        );
      } catch (error) {
        if (BLAMES_THE_REQUEST.includes(AppError.from(error).kind)) throw error;
        return this.note(failures, type, error);
      }
    });
    return Promise.all(answers);
  }

  /** Each rendering is called at most once. One that fails costs only its own item. */
  private partOf(type: string, items: ContextItem[], failures: Failures): Part {
    const rendered = new Map<ContextItem, (string | null)[]>();
    let deadline: AbortSignal | undefined;
    const toJson = (rendering: () => unknown): Promise<string | null> =>
      before((deadline ??= deadlineOf(this.providers.named(type))), rendering)
        .then((value) => JSON.stringify(value) ?? null)
        .catch((error: unknown) => this.note(failures, type, error) ?? null);

    const render: Part['render'] = async (item, level, room) => {
      const forms = rendered.get(item) ?? [];
      rendered.set(item, forms);
      if (forms[level] === undefined) forms[level] = await toJson(item.renderings[level]!);
      const json = forms[level];
      if (json === null || json.length > room * MAX_CHARACTERS_PER_TOKEN) return undefined;
      return this.pieces.of([type, ...item.path], json);
    };
    return { type, items, render };
  }

  private async list(
    parts: Part[],
    isListed: (item: ContextItem) => boolean,
  ): Promise<{ paths: string[]; count: number }> {
    const { first, count } = listItems(parts, isListed);
    return {
      paths: await Promise.all(first.map(async (keys) => pathOf(await this.scrubber.keys(keys)))),
      count,
    };
  }

  private note(failures: Failures, type: string, error: unknown): undefined {
    if (failures.has(type)) return;
    const failure = AppError.from(error);
    if (failure.kind === 'internal') this.logger.error(failure.cause ?? failure);
    failures.set(type, failure);
  }
}
