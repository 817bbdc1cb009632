import { parse } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { ContextScope } from '@app/core';
import { type Indexed, indexed, mostRelevant } from '@app/language';
import { Injectable } from '@nestjs/common';
import { type RootFile, Roots } from '../roots/roots.service.js';
import { isDocument, sectionsOf } from './sections.js';

const SEARCHED_CHARACTERS = 8_000_000;

export interface Passage {
  path: string;
  heading: string;
  content: string;
  tags: string[];
}

interface Document {
  passages: Passage[];
  /** Made at the first search. */
  index?: Indexed<Passage>[];
}

/** The Markdown and text files in the roots, by sections. */
@Injectable()
export class Documents {
  private readonly known = new WeakMap<RootFile, Document>();

  constructor(private readonly roots: Roots) {}

  get areConfigured(): boolean {
    return this.roots.areConfigured;
  }

  async revision(scope: ContextScope): Promise<unknown> {
    return [await this.roots.refresh(), this.placesOf(scope)];
  }

  /** Named documents come first. With a query, of the others only the sections that match it are given. */
  async find(scope: ContextScope, signal: AbortSignal): Promise<{ passages: Passage[]; unread: number }> {
    await this.roots.refresh();
    const { named, folders } = this.placesOf(scope);
    const paths = [
      ...new Set([...named, ...nearestFirst(this.roots.pathsUnder(folders).filter(isDocument))]),
    ];
    const documents: Document[] = [];
    let room = SEARCHED_CHARACTERS;
    for (const path of paths) {
      if (room <= 0) break;
      await setImmediate(undefined, { signal });
      const file = await this.roots.read(path);
      if (file.text === undefined) continue;
      room -= file.text.length;
      const document = this.known.get(file) ?? { passages: passagesOf(path, file.text) };
      this.known.set(file, document);
      if (scope.query) document.index ??= document.passages.map(indexOf);
      documents.push(document);
    }

    const all = documents.flatMap(({ passages }) => passages);
    const found = scope.query
      ? mostRelevant(
          documents.flatMap(({ index }) => index!),
          scope.query,
        )
      : all;
    const isNamed = ({ path }: Passage): boolean => named.includes(path);
    return {
      passages: [...new Set([...found.filter(isNamed), ...all.filter(isNamed), ...found])],
      unread: paths.length - documents.length,
    };
  }

  private placesOf({ files, directories }: ContextScope): { named: string[]; folders: string[] } {
    const places = [...files, ...directories].map((name) => this.roots.locate(name));
    const folders = places.filter(({ is }) => is === 'folder').map(({ path }) => path);
    return {
      named: places.filter(({ is, path }) => is === 'file' && isDocument(path)).map(({ path }) => path),
      folders: folders.length + directories.length > 0 ? folders : [''],
    };
  }
}

function passagesOf(path: string, text: string): Passage[] {
  return sectionsOf(path, text).map(({ headings, content }) => ({
    path,
    heading: headings.join(' > '),
    content,
    tags: [parse(path).name, ...headings.slice(-1)],
  }));
}

/** The headings above its own count as plain words, since all their sections share them. */
function indexOf(passage: Passage): Indexed<Passage> {
  const { heading, content, tags } = passage;
  return { ...indexed({ content: `${heading}\n${content}`, tags }), entry: passage };
}

/** By depth, and at each depth a README before the rest. */
function nearestFirst(paths: string[]): string[] {
  const distance = (path: string): number =>
    path.split('/').length - (/^readme$/i.test(parse(path).name) ? 0.5 : 0);
  return paths.toSorted((a, b) => distance(a) - distance(b));
}
