import { digest } from '../cache/digest.js';
import type { Delta } from '../context.contract.js';
import { entriesOf, isContainer, type Keys, pathOf } from './keys.js';

/** A type, its field, and an entry of that, such as one file or one message. */
const DEPTH = 3;
/** Matches nothing, so whatever stands there is sent again. */
const UNSURE = '';

/** A context's shape with a hash for each entry: enough to tell what changed, and none of the content. */
export type Fingerprint = string | object;

type Entries = Map<string | number, Fingerprint>;

export function fingerprintOf(value: unknown, depth = DEPTH): Fingerprint {
  if (depth === 0 || !isContainer(value)) return digest(JSON.stringify(value));
  return shapedLike(
    value,
    new Map(entriesOf(value).map(([key, entry]) => [key, fingerprintOf(entry, depth - 1)])),
  );
}

/** For an id under which two contexts were sent. A delta from it rebuilds the new context from either. */
export function eitherOf(one: Fingerprint | undefined, other: Fingerprint | undefined): Fingerprint {
  if (!haveOneShape(one, other)) return one === other ? one! : UNSURE;
  const [ones, others] = [printsIn(one), printsIn(other)];
  const keys = [...ones.keys(), ...others.keys()];
  return shapedLike(
    one,
    new Map([...new Set(keys)].map((key) => [key, eitherOf(ones.get(key), others.get(key))])),
  );
}

/**
 * To apply it, remove and then set, each in the order given. Unless `namesRemoved`, what has lost an entry is sent
 * whole, for a caller who may not know even the entry's name.
 */
export function deltaOf(
  earlier: Fingerprint,
  { context, fingerprint }: { context: object; fingerprint: Fingerprint },
  namesRemoved = true,
): Delta {
  const delta: Delta = { added: [], modified: [], removed: [] };
  const compare = (before: Fingerprint | undefined, now: Fingerprint, value: unknown, keys: Keys): void => {
    if (before === now) return;
    const [befores, nows] = [printsIn(before), printsIn(now)];
    // From a list's end, so that no removal moves the next.
    const gone = [...befores.keys()].filter((key) => !nows.has(key)).reverse();
    if (!haveOneShape(before, now) || (!namesRemoved && gone.length > 0 && keys.length > 0)) {
      delta[before === undefined ? 'added' : 'modified'].push({ path: pathOf(keys), keys, value });
      return;
    }
    for (const key of gone) delta.removed.push({ path: pathOf([...keys, key]), keys: [...keys, key] });
    for (const [key, entry] of entriesOf(value))
      compare(befores.get(key), nows.get(key)!, entry, [...keys, key]);
  };
  compare(earlier, fingerprint, context, []);
  return delta;
}

function haveOneShape(one: unknown, other: unknown): boolean {
  return isContainer(one) && isContainer(other) && Array.isArray(one) === Array.isArray(other);
}

function printsIn(fingerprint: Fingerprint | undefined): Entries {
  return new Map(entriesOf(fingerprint)) as Entries;
}

function shapedLike(model: unknown, entries: Entries): Fingerprint {
  return Array.isArray(model) ? [...entries.values()] : Object.fromEntries(entries);
}
