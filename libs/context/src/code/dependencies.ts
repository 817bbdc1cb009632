import type { ContextItem } from '@app/core';
import type { Buffers } from './buffers.js';
import { type Dependency, dependenciesIn } from './manifests.js';

/** The dependencies of all the manifests, each once, and a note for each manifest that is broken. */
export async function dependencyItems(manifests: string[], buffers: Buffers): Promise<ContextItem[]> {
  const found = new Map<string, Dependency>();
  const notes: ContextItem[] = [];
  for (const path of manifests) {
    const { text } = await buffers.read(path);
    const dependencies = text === undefined ? undefined : dependenciesIn(path, text);
    if (!dependencies) notes.push({ path: ['unavailable', path], renderings: [() => 'broken-manifest'] });
    for (const dependency of dependencies ?? []) found.set(JSON.stringify(dependency), dependency);
  }
  const all = [...found.values()];
  const forProduction = all.filter(({ type }) => type === 'production');
  const renderings = [() => all];
  if (forProduction.length > 0 && forProduction.length < all.length) renderings.push(() => forProduction);
  return [{ path: ['dependencies'], renderings }, ...notes];
}
