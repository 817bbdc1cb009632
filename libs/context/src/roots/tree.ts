import { type Dirent, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { ContextEvent } from '@app/core';
import type { Ignore } from 'ignore';
import { defaultRules, withGitignore } from './ignore-rules.js';
import { readPlainFile } from './read-plain-file.js';
import { isSame, isSettled, type Stamp, statOf } from './stamp.js';

const TURN_MS = 20;

/** Its path, like every folder's here, is empty for the root and otherwise ends in a slash. */
interface Folder {
  path: string;
  /** Unset when it has to be listed again. */
  stamp?: Stamp;
  gitignore?: string;
  rules?: Ignore;
  files: Set<string>;
  folders: Map<string, Folder>;
  ignoredFolders: string[];
}

/**
 * The index of one root, by paths from it. It learns of changes by comparing stamps, so a watcher only makes it prompt.
 * The calls are synchronous because ten thousand of them cost a fifth of what they do through the thread pool.
 */
export class Tree {
  readonly files = new Map<string, Stamp>();
  /** Counts the folders that came or went, or whose being ignored changed. */
  reshapes = 0;
  private readonly top = newFolder('');
  private readonly defaultRules = defaultRules();
  private readonly served = new Set<string>();
  /** What was read so soon after a write that the stamp may not show the next one. */
  private readonly unsettled = new Map<string, Buffer>();
  private turnEnds = 0;

  constructor(
    readonly root: string,
    private readonly barred: string[],
    private readonly onChange: (event: ContextEvent, path: string) => void,
  ) {}

  /**
   * Looks at every folder, at every file that was ever served, and at `suspects`. That covers all that an earlier
   * answer was made from: a folder's stamp shows what was created, deleted or renamed in it.
   */
  async refresh(suspects: Iterable<string> = []): Promise<void> {
    await this.visit(this.top, this.defaultRules, false);
    for (const path of new Set([...this.served, ...suspects])) {
      if (this.files.has(path)) this.check(path);
      if (performance.now() > this.turnEnds) await this.giveWay();
    }
    for (const [path, bytes] of [...this.unsettled]) {
      this.unsettled.delete(path);
      const now = this.read(path);
      if (typeof now === 'string' || !now.equals(bytes)) this.record(path, this.files.get(path)!);
    }
  }

  /** Brings the file's stamp up to date, which every refresh does from now on. */
  serve(path: string): void {
    if (this.served.has(path)) return;
    this.served.add(path);
    this.check(path);
  }

  read(path: string): ReturnType<typeof readPlainFile> {
    const stamp = this.files.get(path);
    if (!stamp) return 'unreadable';
    const wasSettled = isSettled(stamp);
    const bytes = readPlainFile(join(this.root, path));
    if (!wasSettled && typeof bytes !== 'string' && !this.unsettled.has(path))
      this.unsettled.set(path, bytes);
    return bytes;
  }

  hasFolder(path: string): boolean {
    return this.nearestFolder(path).path === path;
  }

  /** Also for a path at which there is nothing. */
  ignores(path: string): boolean {
    const full = join(this.root, path);
    return (
      path.split('/').some(isGit) ||
      this.barred.some((folder) => full === folder || full.startsWith(join(folder, '/'))) ||
      (this.nearestFolder(path).rules ?? this.defaultRules).ignores(path)
    );
  }

  ignoredFolders(folder = this.top): string[] {
    return [
      ...folder.ignoredFolders,
      ...[...folder.folders.values()].flatMap((sub) => this.ignoredFolders(sub)),
    ];
  }

  private nearestFolder(path: string): Folder {
    let folder = this.top;
    for (const name of path.split('/').slice(0, -1)) {
      const next = folder.folders.get(name);
      if (!next) break;
      folder = next;
    }
    return folder;
  }

  private async visit(folder: Folder, inherited: Ignore, rulesChanged: boolean): Promise<void> {
    if (performance.now() > this.turnEnds) await this.giveWay();
    const stats = statOf(`${this.root}/${folder.path.slice(0, -1)}`);
    const isListed = Boolean(stats) && isSame(stats, folder.stamp);

    const gitignore = isListed && folder.gitignore === undefined ? undefined : this.gitignoreOf(folder);
    const hasNewRules = rulesChanged || !folder.rules || gitignore !== folder.gitignore;
    if (hasNewRules) folder.rules = gitignore ? withGitignore(inherited, folder.path, gitignore) : inherited;
    folder.gitignore = gitignore;

    if (hasNewRules || !isListed) this.list(folder, stats);
    for (const sub of folder.folders.values()) await this.visit(sub, folder.rules!, hasNewRules);
  }

  private gitignoreOf(folder: Folder): string | undefined {
    const path = join(this.root, folder.path, '.gitignore');
    if (!statOf(path)) return undefined;
    const bytes = readPlainFile(path);
    return typeof bytes === 'string' ? '' : new TextDecoder().decode(bytes);
  }

  private list(folder: Folder, stats: Stats | undefined): void {
    folder.stamp = stats && isSettled(stats) ? stats : undefined;
    const location = join(this.root, folder.path);
    const [files, folders, ignoredFolders] = [new Set<string>(), new Map<string, Folder>(), [] as string[]];
    for (const entry of stats?.isDirectory() ? entriesOf(location) : []) {
      const { name } = entry;
      const path = folder.path + name;
      if (entry.isFile() && !isGit(name) && !folder.rules!.ignores(path)) files.add(path);
      if (!entry.isDirectory()) continue;
      if (isGit(name) || this.barred.includes(join(location, name)) || folder.rules!.ignores(`${path}/`))
        ignoredFolders.push(path);
      else folders.set(name, folder.folders.get(name) ?? newFolder(`${path}/`));
    }

    for (const path of folder.files) if (!files.has(path)) this.forget(path);
    for (const [name, sub] of folder.folders) if (!folders.has(name)) this.list(sub, undefined);
    for (const path of files) this.check(path);
    const shape = (names: Iterable<string>, ignored: string[]): string =>
      [...names, '', ...ignored].join('/');
    if (shape(folders.keys(), ignoredFolders) !== shape(folder.folders.keys(), folder.ignoredFolders))
      this.reshapes++;
    Object.assign(folder, { files, folders, ignoredFolders });
  }

  private check(path: string): void {
    const stats = statOf(`${this.root}/${path}`);
    if (!stats?.isFile()) this.forget(path);
    else if (!isSame(stats, this.files.get(path))) this.record(path, stats);
  }

  private record(path: string, { ino, size, mtimeMs, ctimeMs }: Stamp): void {
    const event = this.files.has(path) ? 'file-changed' : 'file-created';
    this.files.set(path, { ino, size, mtimeMs, ctimeMs });
    this.unsettled.delete(path);
    this.onChange(event, path);
  }

  private forget(path: string): void {
    this.served.delete(path);
    this.unsettled.delete(path);
    if (this.files.delete(path)) this.onChange('file-deleted', path);
  }

  private async giveWay(): Promise<void> {
    await setImmediate();
    this.turnEnds = performance.now() + TURN_MS;
  }
}

function newFolder(path: string): Folder {
  return { path, files: new Set(), folders: new Map(), ignoredFolders: [] };
}

function isGit(name: string): boolean {
  return name.toLowerCase() === '.git';
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
