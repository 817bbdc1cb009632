import { AppError, type ContextProvider, ContextProviderRegistry, type ErrorKind } from '@app/core';
import { Injectable, Logger, type OnModuleDestroy } from '@nestjs/common';
import { unknownType } from '../protocol/context-errors.js';
import { before } from './deadline.js';
import { retried } from './retried.js';

const DEADLINE_MS = 30_000;
const PASSING: ErrorKind[] = ['internal', 'outside_failure', 'too_fast'];

export function deadlineOf({ capabilities }: ContextProvider): AbortSignal {
  return AbortSignal.timeout(capabilities.deadlineMs ?? DEADLINE_MS);
}

/** Starts each provider at its first use, calls it with a deadline and retries, and stops it at shutdown. */
@Injectable()
export class Providers implements OnModuleDestroy {
  private readonly logger = new Logger('Context');
  private readonly started = new Map<ContextProvider, Promise<void>>();

  constructor(private readonly registry: ContextProviderRegistry) {}

  named(type: string): ContextProvider {
    const provider = this.registry.find(type);
    if (provider) return provider;
    const known = this.registry.all().map(({ name }) => name);
    throw unknownType(type, known);
  }

  /** A start that failed is tried again at the next use. */
  ready(provider: ContextProvider): Promise<void> {
    let start = this.started.get(provider);
    if (!start) {
      start = Promise.resolve().then(() => provider.initialize?.());
      this.started.set(provider, start);
      start.catch(() => this.started.delete(provider));
    }
    return start;
  }

  call<Result>(provider: ContextProvider, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const signal = deadlineOf(provider);
    // As an AppError, since p-retry would not try again after a TypeError.
    const attempt = (): Promise<Result> =>
      this.ready(provider)
        .then(() => work(signal))
        .catch((error: unknown) => Promise.reject(AppError.from(error)));
    return before(signal, () =>
      retried(attempt, (error) => PASSING.includes(AppError.from(error).kind), signal),
    );
  }

  async onModuleDestroy(): Promise<void> {
    const stops = [...this.started].map(([provider, start]) =>
      before(deadlineOf(provider), () => start.then(() => provider.cleanup?.())).catch((error: unknown) =>
        this.logger.error(error),
      ),
    );
    await Promise.all(stops);
  }
}
