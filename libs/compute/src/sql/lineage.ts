import type { Origin } from '@app/figures';
import { currenciesDiffer } from '@app/language';

/** Where the values of an expression come from. */
export interface Lineage extends Origin {
  /** Set when the values are known to be among `typed`, as for `12000 + 345` or a VALUES column. */
  onlyTyped: boolean;
}

export const NOTHING: Lineage = {
  fromData: false,
  onlyTyped: false,
  typed: [],
  scale: 1,
  isCount: false,
};

export const stored = (scale: number, unit?: string): Lineage => ({
  ...NOTHING,
  fromData: true,
  scale,
  unit,
});

export const counted = (fromData: boolean): Lineage => ({ ...NOTHING, fromData, isCount: true });

export const constant = (...typed: Origin['typed']): Lineage => ({ ...NOTHING, onlyTyped: true, typed });

export function numberIn({ onlyTyped, typed: [value, ...others] }: Lineage): number | undefined {
  return onlyTyped && others.length === 0 && typeof value === 'number' ? value : undefined;
}

/** A value computed from all of `parts`. */
export function derived(parts: Lineage[]): Lineage {
  const data = parts.filter(({ fromData }) => fromData);
  return {
    fromData: data.length > 0,
    onlyTyped: false,
    typed: [...new Set(parts.flatMap(({ typed }) => typed))],
    scale: data[0]?.scale ?? 1,
    unit: data.every(({ unit }) => unit === data[0]?.unit) ? data[0]?.unit : undefined,
    mixedUnits: data.find(({ mixedUnits }) => mixedUnits)?.mixedUnits,
    isCount: data.length > 0 && data.every(({ isCount }) => isCount),
    filters: data[0]?.filters?.filter((text) => data.every(({ filters }) => filters?.includes(text))),
  };
}

export function filteredBy(value: Lineage, texts: string[]): Lineage {
  return texts.length > 0 ? { ...value, filters: [...new Set([...(value.filters ?? []), ...texts])] } : value;
}

/** A value that is any one of `choices`, as in UNION or COALESCE. */
export function either(choices: Lineage[], chosenByData = false): Lineage {
  const merged = derived(choices);
  const onlyTyped = choices.every((choice) => choice.onlyTyped);
  return {
    ...merged,
    // A choice that was made up in a way we cannot follow could be any cell, so none can be trusted.
    fromData:
      (chosenByData || merged.fromData) && choices.every((choice) => choice.fromData || choice.onlyTyped),
    onlyTyped: !chosenByData && onlyTyped,
    isCount: merged.isCount || (chosenByData && onlyTyped && merged.typed.every(isTally)),
  };
}

/** Marks the sum or union of two values if they are not in one unit. */
export function sideBySide(combined: Lineage, left: Lineage, right: Lineage): Lineage {
  if (!left.unit || !right.unit) return combined;
  const differ = left.scale !== right.scale || currenciesDiffer(left.unit, right.unit);
  return differ ? { ...combined, mixedUnits: [left.unit, right.unit] } : combined;
}

const OPERATIONS = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
]);

export function arithmetic(operator: string, left: Lineage, right: Lineage): Lineage {
  const [a, b] = [numberIn(left), numberIn(right)];
  const operation = OPERATIONS.get(operator);
  if (operation && a !== undefined && b !== undefined) return constant(operation(a, b));
  if (operator === '*' && (a === 0 || b === 0)) return constant(0);

  // A constant stays one through arithmetic, as in `coalesce(sum(x), 500) * 1.13`.
  if (operation && b !== undefined) left = withTyped(left, (value) => operation(value, b));
  if (operation && a !== undefined) right = withTyped(right, (value) => operation(a, value));
  if (operator === '+' || operator === '-') return sideBySide(derived([left, right]), left, right);
  if (!['*', '/', '//'].includes(operator)) return { ...derived([left, right]), unit: undefined };

  // Multiplying by 100 or dividing by 10,000 changes the unit and invents nothing.
  const [first, second] = [asUnitChange(left), asUnitChange(right)];
  const scale = operator === '*' ? first.scale * second.scale : first.scale / second.scale;
  // Any other factor may be an exchange rate.
  const unit = operator === '/' && right.isCount ? left.unit : undefined;
  const product = { ...derived([first, second]), scale, unit, isCount: false };
  // A part over its whole is still about the part.
  const isShare = operator === '/' && (right.filters ?? []).every((text) => left.filters?.includes(text));
  return isShare ? filteredBy(product, left.filters ?? []) : product;
}

/** 0 and 1 are how SQL counts, as in `sum(CASE WHEN … THEN 1 ELSE 0 END)`. */
const isTally = (value: string | number): boolean => value === 0 || value === 1;

function withTyped(operand: Lineage, change: (value: number) => number): Lineage {
  const typed = operand.typed.map((value) =>
    typeof value === 'string' || isTally(value) ? value : change(value),
  );
  return { ...operand, typed };
}

function asUnitChange(operand: Lineage): Lineage {
  const factor = numberIn(operand);
  return factor !== undefined && Number.isInteger(Math.log10(factor))
    ? { ...NOTHING, scale: 1 / factor }
    : operand;
}
