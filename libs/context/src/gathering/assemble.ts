import { entriesOf, type Keys, pathOf } from './keys.js';

export interface Assembly {
  context: Record<string, unknown>;
  /** For each list's path, the provider's numbers of the entries shown, by which an update finds a position. */
  lists: Record<string, number[]>;
}

interface Place {
  value?: unknown;
  inner: Map<string | number, Place>;
}

/** Puts each value in its place. Maps hold the keys until the end, so that one such as `__proto__` stays data. */
export function assemble(pieces: { keys: Keys; value: unknown }[]): Assembly {
  const root: Place = { value: {}, inner: new Map() };
  for (const { keys, value } of pieces) keys.reduce(enter, root).value = value;

  const lists: Assembly['lists'] = {};
  const build = ({ value, inner }: Place, keys: Keys): unknown => {
    if (inner.size === 0) return value;
    const entries = new Map(entriesOf(value));
    for (const [key, place] of inner) entries.set(key, build(place, [...keys, key]));
    const numbers = [...entries.keys()];
    if (!numbers.every((key) => typeof key === 'number')) return Object.fromEntries(entries);
    lists[pathOf(keys)] = numbers.sort((a, b) => a - b);
    return numbers.map((number) => entries.get(number));
  };
  return { context: build(root, []) as Assembly['context'], lists };
}

function enter({ inner }: Place, key: string | number): Place {
  if (!inner.has(key)) inner.set(key, { inner: new Map() });
  return inner.get(key)!;
}
