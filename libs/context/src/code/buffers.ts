import type { ContextRequest } from '@app/core';
import type { Place, RootFile, Roots } from '../roots/roots.service.js';

type Updated = RootFile & { content: string };

/** The roots as one context's updates leave them, so that its structure and dependencies agree with its files. */
export class Buffers {
  /** With no value for a file that was removed. */
  private readonly updated: Map<string, Updated | undefined>;

  constructor(
    private readonly roots: Roots,
    overlay: ContextRequest['overlay'] = [],
  ) {
    this.updated = new Map(overlay.map(({ path, value }) => [String(path[1]), value as Updated | undefined]));
  }

  /** The same for all buffers whose `paths` are. */
  get shape(): [string, boolean][] {
    return [...this.updated].map(([path, file]) => [path, Boolean(file)]);
  }

  paths(): readonly string[] {
    if (this.updated.size === 0) return this.roots.paths();
    return [...this.roots.paths().filter((path) => !this.updated.has(path)), ...this.open()].sort();
  }

  locate(name: string): Place {
    const { path, is } = this.roots.locate(name);
    if (this.updated.has(path)) return { path, is: this.updated.get(path) ? 'file' : 'missing' };
    const isNewFolder = is === 'missing' && this.open().some((file) => file.startsWith(`${path}/`));
    return isNewFolder ? { path: `${path}/`, is: 'folder' } : { path, is };
  }

  async read(path: string): Promise<RootFile> {
    const file = this.updated.get(path);
    return file
      ? { size: file.size, lastModified: file.lastModified, text: file.content }
      : this.roots.read(path);
  }

  private open(): string[] {
    return [...this.updated.keys()].filter((path) => this.updated.get(path));
  }
}
