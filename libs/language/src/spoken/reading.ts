export type Problem = 'vague' | 'impossible' | 'not_understood';

/** What some words stand for: one value, several of which their author must pick one, or none. */
export type Reading<Value> = { value: Value } | { rivals: Value[] } | { problem: Problem };

export interface Span {
  start: number;
  end: number;
}

/** An amount or a date in a sentence. */
export interface Found extends Span {
  /** All that is needed to read it, which may stand apart: 三天 belongs to 每天500 wherever it is. */
  words: string;
  /** Its author took it back, as 五千 in 不是五千是六千. */
  withdrawn: boolean;
}

export function oneOrRivals<Value>(values: Value[]): Reading<Value> {
  const distinct = [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
  if (distinct.length === 0) return { problem: 'impossible' };
  return distinct.length === 1 ? { value: distinct[0]! } : { rivals: distinct };
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

export function overlap(one: Span, other: Span): boolean {
  return one.start < other.end && other.start < one.end;
}

/** Every offset stays as it is. */
export function blank(text: string, spans: Span[], filler = ' '): string {
  return spans.reduce(
    (rest, { start, end }) => rest.slice(0, start) + filler.repeat(end - start) + rest.slice(end),
    text,
  );
}

/** Takes in what `before` matches at the span's start, and `after` at its end. */
export function widen(text: string, { start, end }: Span, before: RegExp, after: RegExp): Span {
  return {
    start: start - (before.exec(text.slice(0, start))?.[0].length ?? 0),
    end: end + (after.exec(text.slice(end))?.[0].length ?? 0),
  };
}
