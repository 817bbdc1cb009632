import type { Expression } from './syntax-tree.js';

/** The tests that a condition joins with AND. */
export function conjunctsOf(condition: Expression | null | undefined): Expression[] {
  if (!condition) return [];
  return condition.type === 'CONJUNCTION_AND' ? condition.children!.flatMap(conjunctsOf) : [condition];
}

/** Reads `x = 'a'`, `'a' = x` and `x IN ('a', 'b')`. */
export function equalityIn(test: Expression): { subject: Expression; texts: string[] } | undefined {
  const sides =
    test.type === 'COMPARE_EQUAL'
      ? [test.left!, test.right!]
      : test.type === 'COMPARE_IN'
        ? test.children!
        : [];
  const texts = sides.flatMap((side) => textOf(side) ?? []);
  const subject = sides.find((side) => textOf(side) === undefined);
  return subject && texts.length === sides.length - 1 ? { subject, texts } : undefined;
}

/** The texts that a condition picks its rows by. */
export function textsRequiredBy(condition: Expression | undefined): string[] {
  return conjunctsOf(condition).flatMap((test) => {
    if (test.type !== 'CONJUNCTION_OR') return equalityIn(test)?.texts ?? [];
    const choices = test.children!.map(textsRequiredBy);
    return choices.every((texts) => texts.length > 0) ? choices.flat() : [];
  });
}

/** The condition of `CASE WHEN … THEN x END`, or of the same with `ELSE 0`, which is a filter by another name. */
export function caseFilter({
  case_checks: checks,
  else_expr: otherwise,
}: Expression): Expression | undefined {
  const addsNothing = otherwise?.value?.is_null || otherwise?.value?.value === 0;
  return checks?.length === 1 && addsNothing ? checks[0]!.when_expr : undefined;
}

export function textOf({ value }: Expression): string | undefined {
  return value?.type.id === 'VARCHAR' ? ((value.value as string | undefined) ?? '') : undefined;
}
