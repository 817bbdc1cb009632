import { clip, type ContextItem, type Rendering } from '@app/core';
import type { RootFile } from '../roots/roots.service.js';
import { languageOf } from './languages.js';
import { type Outline, outlineOf } from './outline.js';
import { hasGrammar } from './syntax.js';

/** In characters. */
const BEGINNINGS = [64_000, 16_000, 4000, 1000];

const outlines = new WeakMap<RootFile, Promise<Outline | undefined>>();

type Read = () => Promise<RootFile>;

export function outlineOfFile(path: string, file: RootFile): Promise<Outline | undefined> {
  if (!outlines.has(file)) outlines.set(file, outlineOf(path, file.text ?? ''));
  return outlines.get(file)!;
}

/** A file that was not asked for comes whole, as an outline, or not at all. */
export function fileItem(path: string, read: Read): ContextItem {
  const renderings = [() => whole(path, read)];
  if (hasGrammar(path)) renderings.push(() => outlined(path, read));
  return { path: ['files', path], renderings };
}

/** A named one shrinks further, down to its size and date, so that it is never just absent. */
export function namedFileItem(path: string, file: RootFile): ContextItem {
  const read: Read = () => Promise.resolve(file);
  const { text = '' } = file;
  const facts = factsOf(path, file);
  const beginnings = BEGINNINGS.filter((length) => length < text.length).map((length): Rendering => () => ({
    ...facts,
    content: clip(text, length, ''),
    truncated: true,
  }));
  const shorter: Rendering[] = hasGrammar(path)
    ? [() => ({ ...facts, content: file.text }), () => outlined(path, read), ...beginnings.slice(-2)]
    : beginnings;
  return {
    path: ['files', path],
    named: true,
    renderings: [() => whole(path, read), ...shorter, () => facts],
  };
}

async function whole(path: string, read: Read): Promise<object> {
  return { ...(await outlined(path, read)), content: (await read()).text };
}

async function outlined(path: string, read: Read): Promise<object> {
  const file = await read();
  return { ...factsOf(path, file), ast: file.unread ? undefined : await outlineOfFile(path, file) };
}

function factsOf(path: string, { size, lastModified, unread }: RootFile): object {
  return { language: languageOf(path), size, lastModified, unread };
}
