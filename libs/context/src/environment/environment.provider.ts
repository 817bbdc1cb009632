import { availableParallelism, totalmem } from 'node:os';
import { basename } from 'node:path';
import { Settings } from '@app/config';
import { type ContextItem, type ContextProvider, ContextProviderRegistry, VERSION } from '@app/core';
import { Injectable } from '@nestjs/common';
import { toolVersions } from './tool-versions.js';

@Injectable()
export class EnvironmentProvider implements ContextProvider {
  readonly name = 'environment';
  readonly version = '1.0.0';
  readonly capabilities: ContextProvider['capabilities'] = { restricted: true, ttlSeconds: 3600 };
  private tools: object = {};

  constructor(
    registry: ContextProviderRegistry,
    private readonly settings: Settings,
  ) {
    registry.register(this);
  }

  async initialize(): Promise<void> {
    this.tools = await toolVersions(this.settings.sandbox.searchPath);
  }

  /** All of it is fixed for as long as the process, and so its cache, lasts. */
  revision(): Promise<string> {
    return Promise.resolve(VERSION);
  }

  getContext(): Promise<ContextItem[]> {
    return Promise.resolve([
      { path: ['runtime'], renderings: [runtime] },
      { path: ['tools'], renderings: [() => this.tools] },
      { path: ['settings'], renderings: [() => shownSettings(this.settings)] },
    ]);
  }
}

function runtime(): object {
  return {
    atrium: VERSION,
    node: process.versions.node,
    platform: process.platform,
    arch: process.arch,
    cpus: availableParallelism(),
    memoryMb: Math.round(Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20),
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** Each is picked by name, so that a new setting stays out until it is added here. No address or path is among them. */
function shownSettings(settings: Settings): object {
  const { endpoints, query, sandbox, tasks, log } = settings;
  // A local server may name its model by the file's path.
  const models = Object.entries(endpoints).map(
    ([provider, endpoint]) =>
      [
        provider,
        endpoint
          ? {
              model: basename(endpoint.model),
              profile: endpoint.profile,
              contextTokens: endpoint.contextTokens,
            }
          : null,
      ] as const,
  );
  return {
    database: settings.databaseUrl ? 'postgresql' : 'sqlite',
    models: Object.fromEntries(models),
    logLevel: log.level,
    query: { timeoutMs: query.timeoutMs, memoryMb: query.memoryMb },
    sandbox: { timeoutMs: sandbox.timeoutMs, memoryMb: sandbox.memoryMb },
    tasks: { concurrency: tasks.concurrency, queueLimit: tasks.queueLimit },
    configured: {
      companySignIn: Boolean(settings.companySignIn),
      ekuaibao: Boolean(settings.ekuaibao.tenant),
      bip: Boolean(settings.bip.origin),
    },
  };
}
