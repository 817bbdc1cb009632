import {
  type ContextItem,
  type ContextProvider,
  ContextProviderRegistry,
  type ContextRequest,
  type KnowledgeEntry,
  KnowledgeRegistry,
} from '@app/core';
import { indexed, mostRelevant } from '@app/language';
import { Injectable } from '@nestjs/common';
import { digest } from '../cache/digest.js';
import { Documents } from './documents.service.js';

@Injectable()
export class KnowledgeProvider implements ContextProvider {
  readonly name = 'knowledge';
  readonly version = '1.0.0';
  readonly capabilities: ContextProvider['capabilities'] = { restricted: false, ttlSeconds: 3600 };

  constructor(
    registry: ContextProviderRegistry,
    private readonly sources: KnowledgeRegistry,
    private readonly documents: Documents,
  ) {
    registry.register(this);
  }

  async revision(request: ContextRequest): Promise<string> {
    const documents = this.readsDocuments(request) && (await this.documents.revision(request.scope));
    return digest(JSON.stringify([await this.memoryFor(request), documents]));
  }

  async getContext(request: ContextRequest): Promise<ContextItem[]> {
    const { scope, signal } = request;
    const entries = await this.memoryFor(request);
    // Memory always applies, so what does not match still follows.
    const memory = new Set([
      ...(scope.query ? mostRelevant(entries.map(indexed), scope.query) : []),
      ...entries,
    ]);
    const { passages = [], unread = 0 } = this.readsDocuments(request)
      ? await this.documents.find(scope, signal)
      : {};
    return [
      { path: ['memory'], named: true, renderings: [() => []] },
      { path: ['documents'], named: true, renderings: [() => []] },
      ...(unread > 0 ? [{ path: ['unreadDocuments'], renderings: [() => unread] }] : []),
      ...[...memory].map((entry, rank) => ({ path: ['memory', rank], renderings: [() => entry] })),
      ...passages.map(({ tags, ...passage }, rank) => ({
        path: ['documents', rank],
        renderings: [() => passage],
      })),
    ];
  }

  private readsDocuments({ permissions = [] }: ContextRequest): boolean {
    return permissions.includes('code') && this.documents.areConfigured;
  }

  private async memoryFor({ caller }: ContextRequest): Promise<KnowledgeEntry[]> {
    return (await Promise.all(this.sources.all().map((source) => source.list(caller)))).flat();
  }
}
