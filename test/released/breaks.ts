import { isDeepStrictEqual } from 'node:util';

/** A JSON Schema, or OpenAPI's kind of one. */
export type Schema = Record<string, any>;

/** What one route, tool, command or set of settings takes and gives. Each schema is the root of its own `$ref`s. */
export interface Offer {
  input: Schema;
  output?: Schema;
}

export type Offers = Record<string, Offer>;

const TYPES = ['null', 'boolean', 'number', 'string', 'array', 'object'];
const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'];
const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'];
/** Whether a new one takes all that the old one did cannot be told, so any change counts. */
const RULES = [
  'pattern',
  'format',
  'multipleOf',
  'uniqueItems',
  'propertyNames',
  'prefixItems',
  'allOf',
  'not',
];

/** What would stop working for someone who relies on `was`. Additions are none of it. */
export function breaks(was: Offers, now: Offers): string[] {
  return Object.entries(was).flatMap(([name, offer]) => {
    if (!now[name]) return [`${name}: removed`];
    return (['input', 'output'] as const).flatMap((side) => {
      const roots = { was: offer[side] ?? {}, now: now[name]![side] ?? {} };
      return new Comparison(side, roots).of(roots.was, roots.now, `${name} ${side}`);
    });
  });
}

class Comparison {
  /** The pairs that are being compared further up, since a schema may contain itself. */
  private readonly open: [Schema, Schema][] = [];

  constructor(
    private readonly side: 'input' | 'output',
    private readonly roots: { was: Schema; now: Schema },
  ) {}

  of(was: Schema, now: Schema, at: string): string[] {
    if (this.open.some((pair) => pair[0] === was && pair[1] === now)) return [];
    this.open.push([was, now]);
    const [before, after] = [branchesOf(was, this.roots.was), branchesOf(now, this.roots.now)];
    const found = before.flatMap((one) => this.ofBranch(one, after, at));
    if (this.side === 'output') {
      const added = after.filter((one) => !before.some((old) => fits(one, old)));
      found.push(...added.map(({ type }) => `${at}: may now be ${type}`));
    } else if (before[0]?.default !== undefined && !isDeepStrictEqual(before[0].default, after[0]?.default)) {
      found.push(`${at}: default changed`);
    }
    this.open.pop();
    return [...new Set(found)];
  }

  /** An old branch needs a new one that stands in for it. The nearest says what is missing. */
  private ofBranch(was: Schema, now: Schema[], at: string): string[] {
    const heirs = now.filter((one) => fits(was, one));
    if (heirs.length === 0) return this.side === 'input' ? [`${at}: no longer takes ${was.type}`] : [];
    return heirs
      .map((heir) => [
        ...lostValues(was, heir, this.side).map((what) => `${at}: ${what}`),
        ...(this.side === 'input' ? tighterLimits(was, heir).map((what) => `${at}: ${what}`) : []),
        ...(was.type === 'object' ? this.ofProperties(was, heir, at) : []),
        ...(was.type === 'array' ? this.of(was.items ?? ANY, heir.items ?? ANY, `${at}[]`) : []),
      ])
      .reduce((nearest, found) => (found.length < nearest.length ? found : nearest));
  }

  private ofProperties(was: Schema, now: Schema, at: string): string[] {
    const found = Object.entries<Schema>(was.properties ?? {}).flatMap(([name, schema]) =>
      now.properties?.[name]
        ? this.of(schema, now.properties[name], `${at}.${name}`)
        : `${at}.${name}: removed`,
    );
    const requiredOnlyBy = (one: Schema, other: Schema): string[] =>
      (one.required ?? []).filter(
        (name: string) => now.properties?.[name] && !other.required?.includes(name),
      );
    found.push(
      ...(this.side === 'input'
        ? requiredOnlyBy(now, was).map((name) => `${at}.${name}: now required`)
        : requiredOnlyBy(was, now).map((name) => `${at}.${name}: may now be missing`)),
    );

    const [before, after] = [othersOf(was), othersOf(now)];
    if (before && after) found.push(...this.of(before, after, `${at}.*`));
    else if (before && this.side === 'input') found.push(`${at}: no longer takes other keys`);
    return found;
  }
}

const ANY: Schema = {};

/** The schema of the keys that an object does not name, or false. */
const othersOf = ({ additionalProperties: others = true }: Schema): Schema | false =>
  others === true || isDeepStrictEqual(others, {}) ? ANY : others;

const fits = (one: Schema, within: Schema) =>
  one.type === within.type || (one.type === 'integer' && within.type === 'number');

/** The same as a list of plain schemas with one type each, however its references and unions are written. */
function branchesOf(schema: Schema, root: Schema): Schema[] {
  const { $ref, anyOf, oneOf, nullable, ...rest } = schema;
  const { allOf, ...beside } = rest;
  if (nullable) return [...branchesOf({ ...schema, nullable: false }, root), { type: 'null' }];
  if ($ref) {
    const target = ($ref as string)
      .split('/')
      .slice(1)
      .reduce((within, key) => within[key], root);
    return branchesOf({ ...target, ...rest }, root);
  }
  const parts: Schema[] | undefined = anyOf ?? oneOf;
  if (parts) return parts.flatMap((part) => branchesOf({ ...rest, ...part }, root));
  if (allOf?.length === 1) return branchesOf({ ...beside, ...allOf[0] }, root);
  return [rest.type ?? TYPES].flat().map((type) => ({ ...rest, type }));
}

function lostValues(was: Schema, now: Schema, side: string): string[] {
  const [before, after] = [was, now].map((one): unknown[] => ('const' in one ? [one.const] : one.enum));
  if (!after) return [];
  if (!before) return side === 'input' ? ['now takes only listed values'] : [];
  return before.filter((value) => !after.includes(value)).map((value) => `lost ${JSON.stringify(value)}`);
}

const tighterLimits = (was: Schema, now: Schema): string[] => [
  ...FLOORS.filter((key) => now[key] > (was[key] ?? -Infinity)).map((key) => `${key} raised`),
  ...CEILINGS.filter((key) => now[key] < (was[key] ?? Infinity)).map((key) => `${key} lowered`),
  ...RULES.filter((key) => key in now && !isDeepStrictEqual(was[key], now[key])).map(
    (key) => `${key} changed`,
  ),
];
