import { AppError, type ContextItem, type ContextProvider } from '@app/core';

/** Applies a delta as docs/reference/context-protocol.md tells a client to. */
export function applyDelta(earlier: unknown, { added, modified, removed }: any) {
  const context = JSON.parse(JSON.stringify(earlier));
  const parentOf = (keys: any[]) => keys.slice(0, -1).reduce((inner, key) => inner[key], context);
  for (const { keys } of removed) {
    const parent = parentOf(keys);
    if (Array.isArray(parent)) parent.splice(keys.at(-1), 1);
    else delete parent[keys.at(-1)];
  }
  for (const { keys, value } of [...modified, ...added]) {
    Object.defineProperty(parentOf(keys), keys.at(-1), {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  }
  return context;
}

export function item(path: ContextItem['path'], ...forms: unknown[]): ContextItem {
  return { path, renderings: forms.map((form) => () => form) };
}

/** A provider whose items a test sets. It takes updates under /files, and under /lines, which is a list. */
export function providerFixture(
  name: string,
  items: ContextItem[] = [],
  rest: Partial<ContextProvider> = {},
) {
  const provider: ContextProvider & { items: ContextItem[]; edits: number; calls: number } = {
    name,
    version: '1.0.0',
    capabilities: { restricted: false, ttlSeconds: 600 },
    items,
    edits: 0,
    calls: 0,
    getContext() {
      this.calls++;
      return Promise.resolve(this.items);
    },
    revision() {
      return Promise.resolve(String(this.edits));
    },
    updateContext({ path, value }) {
      const [, field, key] = /^\/(files|lines)\/(.+)$/.exec(path) ?? [];
      if (!field || !key)
        throw new AppError('bad_input', 'NO_SUCH_PLACE', { en: 'No such place.', zh: '没有此位置。' });
      return Promise.resolve(item([field, /^\d+$/.test(key) ? Number(key) : key], value));
    },
    ...rest,
  };
  return provider;
}
