import { unescape } from 'node:querystring';
import {
  type Caller,
  ContextProviderRegistry,
  notFound,
  type ResourceKind,
  ResourceRegistry,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import { filter, type Observable } from 'rxjs';
import { Contexts } from '../contexts/contexts.service.js';
import { filesIn } from '../consumers/files-in.js';
import { Permissions } from '../permissions/permissions.service.js';
import { Changes } from '../subscriptions/changes.service.js';
import { CONTEXT_RESOURCES } from './tools.prompt.js';

const FILE_TOKENS = 25_000;

@Injectable()
export class ContextResources implements ResourceKind {
  readonly name = 'context';
  readonly description = CONTEXT_RESOURCES;
  readonly mimeType = 'application/json';

  constructor(
    registry: ResourceRegistry,
    private readonly contexts: Contexts,
    private readonly feeds: Changes,
    private readonly permissions: Permissions,
    private readonly providers: ContextProviderRegistry,
  ) {
    registry.register(this);
  }

  async list({ userId }: Caller): Promise<{ id: string; title: string }[]> {
    return (await this.permissions.list(userId))
      .filter(({ name, granted }) => granted && this.providers.find(name))
      .map(({ name }) => ({ id: name, title: `Context: ${name}` }));
  }

  async read(id: string, caller: Caller): Promise<string> {
    const { type, file } = placeOf(id);
    if (!file) return JSON.stringify(await this.contexts.get({ contextTypes: [type] }, caller));

    // As a directory too, so that no other file is gathered to fill the budget.
    const scope = { files: [file], directories: [file] };
    const { context } = await this.contexts.get(
      { contextTypes: [type], scope, maxTokens: FILE_TOKENS },
      caller,
    );
    const found = filesIn(context).get(file);
    if (!found) throw notFound({ en: 'The file', zh: '该文件' });
    return JSON.stringify(found);
  }

  async changes(id: string, caller: Caller): Promise<Observable<unknown>> {
    const { type, file } = placeOf(id);
    return (await this.feeds.of(type, caller)).pipe(filter(({ path }) => !file || path === file));
  }
}

function placeOf(id: string): { type: string; file?: string } {
  const place = unescape(id);
  const file = /^code\/files\/(.+)$/s.exec(place)?.[1];
  return file ? { type: 'code', file } : { type: place };
}
