import { randomUUID } from 'node:crypto';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { Settings } from '@app/config';
import type { ContextChange, ContextEvent } from '@app/core';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import { type Observable, Subject } from 'rxjs';
import { withoutSecrets } from '../secrets/without-secrets.js';
import { badRoot, noRoots, outsideRoots } from './failures.js';
import { pathIn, pathWithin, realLocation } from './locations.js';
import { decode } from './read-plain-file.js';
import { statOf } from './stamp.js';
import { TreeWatcher } from './tree-watcher.js';
import { Tree } from './tree.js';

const CACHED_CHARACTERS = 48_000_000;

export interface RootFile {
  size: number;
  /** Epoch milliseconds. */
  lastModified: number;
  /** Without its secrets. */
  text?: string;
  /** Why there is no text. */
  unread?: 'binary' | 'too-large' | 'unreadable';
}

export interface Place {
  /** A folder's ends in a slash, and the first root's is empty. */
  path: string;
  is: 'file' | 'folder' | 'ignored' | 'missing';
}

interface Root {
  tree: Tree;
  /** Begins the paths of its files. */
  prefix: string;
}

/**
 * The files under CONTEXT_ROOTS. One in the first root goes by its path from there, and any other by its absolute path.
 * Call `refresh` before the rest: nothing is indexed or watched until then.
 */
@Injectable()
export class Roots implements OnModuleDestroy {
  private readonly changed = new Subject<ContextChange>();
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly texts = new LRUCache<object, RootFile>({
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: ({ text = '' }) => text.length + 200,
  });
  private roots: Root[] = [];
  private watchers: TreeWatcher[] | undefined;
  private sortedPaths: string[] | undefined;
  private readonly instance = randomUUID();
  private changeCount = 0;

  constructor(private readonly settings: Settings) {}

  get areConfigured(): boolean {
    return this.settings.contextRoots.length > 0;
  }

  /** From the first `refresh` on. */
  get changes(): Observable<ContextChange> {
    return this.changed.asObservable();
  }

  /**
   * Catches up with the disk, and gives a token that changes when any file does. It waits for the watcher to tell of
   * an edit to a file that was never `read`, unless it is to look at `everyFile`.
   */
  refresh({ everyFile = false } = {}): Promise<string> {
    return this.turns.add(async () => {
      if (this.roots.length === 0) this.roots = this.open();
      for (const { tree } of this.roots) await tree.refresh(everyFile ? tree.files.keys() : []);
      this.watchers ??= this.roots.map(
        ({ tree }) => new TreeWatcher(tree, (suspects) => this.turns.add(() => tree.refresh(suspects))),
      );
      return `${this.instance}:${this.changeCount}`;
    });
  }

  /** Of all roots, in order. It is the same array until a file is created or deleted. */
  paths(): readonly string[] {
    return (this.sortedPaths ??= this.roots
      .flatMap(({ tree, prefix }) => [...tree.files.keys()].map((path) => prefix + path))
      .sort());
  }

  /** `folders` are paths as `locate` gives them. */
  pathsUnder(folders: string[], paths = this.paths()): string[] {
    return paths.filter((path) =>
      folders.some((folder) => (folder ? path.startsWith(folder) : !isAbsolute(path))),
    );
  }

  /** What a caller's name for a file or folder leads to. It throws if that is outside the roots. */
  locate(name: string): Place {
    const location = realLocation(resolve(this.roots[0]!.tree.root, pathIn(name)));
    for (const { tree, prefix } of this.innermostFirst()) {
      const inTree = pathWithin(tree.root, location);
      if (inTree === undefined) continue;
      const [path, folder] = [prefix + inTree, inTree && `${inTree}/`];
      if (tree.hasFolder(folder)) return { path: prefix + folder, is: 'folder' };
      if (tree.files.has(inTree)) return { path, is: 'file' };
      return {
        path,
        is: tree.ignores(statOf(location)?.isDirectory() ? folder : inTree) ? 'ignored' : 'missing',
      };
    }
    throw outsideRoots(name);
  }

  /** Gives the same object for as long as the file stays the same and is cached. */
  read(path: string): Promise<RootFile> {
    const root = this.rootOf(path);
    root?.tree.serve(path.slice(root.prefix.length));
    return this.skim(path);
  }

  /** For a search of many files, which should not slow each later refresh. It is as fresh as the last of `everyFile`. */
  async skim(path: string): Promise<RootFile> {
    const root = this.rootOf(path);
    if (!root) return { size: 0, lastModified: 0, unread: 'unreadable' };
    const inTree = path.slice(root.prefix.length);
    const stamp = root.tree.files.get(inTree)!;
    const cached = this.texts.get(stamp);
    if (cached) return cached;

    const file: RootFile = { size: stamp.size, lastModified: Math.round(stamp.mtimeMs) };
    const bytes = root.tree.read(inTree);
    if (typeof bytes === 'string') return { ...file, unread: bytes };
    const text = decode(bytes);
    if (text === undefined) file.unread = 'binary';
    else file.text = await withoutSecrets(text, path);
    this.texts.set(stamp, file);
    return file;
  }

  async onModuleDestroy(): Promise<void> {
    const watchers = this.watchers ?? [];
    this.watchers = [];
    await Promise.all(watchers.map((watcher) => watcher.stop()));
    this.changed.complete();
  }

  private open(): Root[] {
    if (!this.areConfigured) throw noRoots();
    const dataDir = realLocation(this.settings.dataDir);
    const folders = [...new Set(this.settings.contextRoots.map(realLocation))];
    return folders.map((folder) => {
      if (folder === dataDir || !statOf(folder)?.isDirectory()) throw badRoot(folder);
      const path = pathWithin(folders[0]!, folder) ?? folder.replaceAll(sep, '/');
      const prefix = path && join(path, '/').replaceAll(sep, '/');
      // A root inside this one has an index of its own.
      const barred = [dataDir, ...folders].filter((other) => pathWithin(folder, other));
      return { prefix, tree: new Tree(folder, barred, (event, inTree) => this.note(event, prefix + inTree)) };
    });
  }

  private rootOf(path: string): Root | undefined {
    return this.roots.find(
      ({ tree, prefix }) => path.startsWith(prefix) && tree.files.has(path.slice(prefix.length)),
    );
  }

  private innermostFirst(): Root[] {
    return this.roots.toSorted((a, b) => b.tree.root.length - a.tree.root.length);
  }

  private note(event: ContextEvent, path: string): void {
    if (event !== 'file-changed') this.sortedPaths = undefined;
    this.changeCount++;
    // What the first look at the disk finds is no change.
    if (this.watchers) this.changed.next({ event, path });
  }
}
