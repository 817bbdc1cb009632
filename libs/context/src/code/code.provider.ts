import { posix } from 'node:path';
import {
  AppError,
  type ContextChange,
  type ContextItem,
  type ContextProvider,
  ContextProviderRegistry,
  type ContextRequest,
  type ContextScope,
  type ContextUpdate,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Observable } from 'rxjs';
import { z } from 'zod';
import { type Place, Roots } from '../roots/roots.service.js';
import { withoutSecrets } from '../secrets/without-secrets.js';
import { Buffers } from './buffers.js';
import { dependencyItems } from './dependencies.js';
import { namedFileItem, outlineOfFile } from './file-item.js';
import { type Layout, layoutOf } from './layout.js';
import { byInterest, importTargets } from './ranking.js';
import { relevanceOf } from './relevance.js';

/** So many files that match a query get room before the structure and the dependencies do. */
const BEST_MATCHES = 5;

const buffer = z.object({
  content: z.string(),
  lastModified: z.union([z.number(), z.iso.datetime({ offset: true }).transform(Date.parse)]).optional(),
});

@Injectable()
export class CodeProvider implements ContextProvider {
  readonly name = 'code';
  readonly version = '1.0.0';
  readonly capabilities: ContextProvider['capabilities'] = {
    restricted: true,
    ttlSeconds: 3600,
    events: ['file-created', 'file-changed', 'file-deleted'],
    deadlineMs: 30_000,
  };
  private readonly layouts = new LRUCache<string, Layout>({ max: 8 });
  /** The scopes of requests for which `revision` has just looked at the disk. */
  private readonly refreshed = new WeakSet<ContextScope>();
  private laidOut: readonly string[] | undefined;

  constructor(
    registry: ContextProviderRegistry,
    private readonly roots: Roots,
  ) {
    registry.register(this);
  }

  async initialize(): Promise<void> {
    await this.roots.refresh();
  }

  async revision({ scope }: ContextRequest): Promise<string> {
    const revision = await this.refresh(scope);
    this.refreshed.add(scope);
    // A link can come to lead elsewhere while no file changes.
    return JSON.stringify([revision, placesIn(scope, this.roots)]);
  }

  changes(): Observable<ContextChange> {
    return this.roots.changes;
  }

  async getContext({ scope, signal, overlay }: ContextRequest): Promise<ContextItem[]> {
    if (!this.refreshed.delete(scope)) await this.refresh(scope);
    const buffers = new Buffers(this.roots, overlay);
    const places = placesIn(scope, buffers);
    const pathsOf = (kind: Place['is']): string[] => [
      ...new Set(places.filter(({ is }) => is === kind).map(({ path }) => path)),
    ];
    const [named, folders] = [pathsOf('file'), pathsOf('folder')];
    const layout = this.layout(folders.length + scope.directories.length > 0 ? folders : [''], buffers);
    const others = byInterest(layout.files, {
      named,
      imported: await importedBy(named, buffers),
      relevance: scope.query
        ? await relevanceOf(layout.files, scope.query, this.roots, signal)
        : new Map<string, number>(),
    });
    const leading = scope.query ? BEST_MATCHES : 0;

    return [
      { path: ['files'], named: true, renderings: [() => ({})] },
      ...(['missing', 'ignored'] as const).flatMap((reason) =>
        pathsOf(reason).map((path) => ({
          path: ['unavailable', path],
          named: true,
          renderings: [() => reason],
        })),
      ),
      ...(await Promise.all(named.map(async (path) => namedFileItem(path, await buffers.read(path))))),
      ...others.slice(0, leading).map(({ item }) => item),
      layout.structure,
      ...(await dependencyItems(layout.manifests, buffers)),
      ...others.slice(leading).map(({ item }) => item),
    ];
  }

  async updateContext({ operation, path: target, value }: ContextUpdate): Promise<ContextItem> {
    const name = /^\/files\/(.+)$/s.exec(target)?.[1];
    if (!name) throw badUpdate('only /code/files/<path> can be updated', '只能更新 /code/files/<路径>');
    await this.roots.refresh();
    const { path, is } = this.roots.locate(name);
    if (is === 'folder') throw badUpdate('it is a folder', '这是文件夹');
    if (is === 'missing' && this.roots.locate(posix.dirname(path)).is === 'file')
      throw badUpdate('a file is updated as a whole', '文件只能整体更新');
    if (operation === 'remove') return { path: ['files', path], renderings: [] };

    const { data } = buffer.safeParse(value);
    if (!data)
      throw badUpdate(
        'the value must be {content, lastModified?}, with the content as text',
        'value 应为 {content, lastModified?}，其中 content 为文本',
      );
    const { content, lastModified = Date.now() } = data;
    const text = await withoutSecrets(content, path);
    return namedFileItem(path, { text, size: Buffer.byteLength(content), lastModified });
  }

  /** Any file can come to match a query. */
  private refresh({ query }: ContextScope): Promise<string> {
    return this.roots.refresh({ everyFile: Boolean(query) });
  }

  private layout(folders: string[], buffers: Buffers): Layout {
    if (this.laidOut !== this.roots.paths()) this.layouts.clear();
    this.laidOut = this.roots.paths();
    const key = JSON.stringify([folders, buffers.shape]);
    const layout = this.layouts.get(key) ?? layoutOf(folders, buffers.paths(), this.roots);
    this.layouts.set(key, layout);
    return layout;
  }
}

function placesIn({ files, directories }: ContextScope, source: Roots | Buffers): Place[] {
  return [...files, ...directories].map((name) => source.locate(name));
}

async function importedBy(named: string[], buffers: Buffers): Promise<Set<string>> {
  const imported = new Set<string>();
  for (const path of named) {
    const outline = await outlineOfFile(path, await buffers.read(path));
    for (const target of importTargets(path, outline?.imports ?? [])) imported.add(target);
  }
  return imported;
}

function badUpdate(en: string, zh: string): AppError {
  return new AppError('bad_input', 'INVALID_UPDATE', { en, zh });
}
