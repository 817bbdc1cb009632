import { DAY_FORMS, type DayForm } from './day-forms.js';
import { type Span, spanOf } from './reading.js';

/** A place where a text names a day, exactly or not. */
export interface NamedDay extends Span {
  form: DayForm;
  parts: string[];
}

let patterns: RegExp[] | undefined;

/** The days in a `plain` text, in its order. */
export function daysIn(text: string): NamedDay[] {
  patterns ??= DAY_FORMS.map(({ pattern }) => new RegExp(pattern, 'gi'));
  const named = DAY_FORMS.flatMap((form, index) =>
    [...text.matchAll(patterns![index]!)].map((match) => ({ ...spanOf(match), form, parts: match.slice(1) })),
  );
  return named
    .sort((one, other) => one.start - other.start || other.end - one.end)
    .reduce<NamedDay[]>((kept, day) => (day.start >= (kept.at(-1)?.end ?? 0) ? [...kept, day] : kept), []);
}
