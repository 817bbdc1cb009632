import { parseSpan, type Span } from '../selection/periods.js';
import { MAX_POINTS } from './limits.js';

// As in 3月, 2025年3月, Q3 and Week 12.
const NUMBERED = /^(\D*|\d{4}\D+)(\d\d?)(\D*)$/;

/** The labels of periods, with those that are missing between them: a line across a gap would invent values. */
export function wholeTimeline(labels: string[]): string[] {
  const spans = labels.flatMap((label) => parseSpan(label) ?? []);
  const isCalendar = spans.length === labels.length && new Set(spans.map(({ period }) => period)).size === 1;
  return isCalendar
    ? byCalendar(labels, spans)
    : labels.flatMap((label, at) => [...numberedBetween(labels[at - 1] ?? '', label, labels), label]);
}

function byCalendar(labels: string[], spans: Span[]): string[] {
  const written = new Map(spans.map(({ start }, at) => [start, labels[at]!]));
  // 2025-3 and 2025-03 are one period, and neither may be dropped.
  if (written.size < labels.length) return labels;
  const starts = [...written.keys()].sort();
  const whole: string[] = [];
  for (let start = starts[0]!; start <= starts.at(-1)!; start = parseSpan(whole.at(-1)!)!.end) {
    if (whole.length > MAX_POINTS) return labels;
    const year = start.slice(0, 4);
    const quarter = `${year}-Q${Math.ceil(Number(start.slice(5, 7)) / 3)}`;
    whole.push(
      written.get(start) ?? { day: start, month: start.slice(0, 7), quarter, year }[spans[0]!.period],
    );
  }
  return whole;
}

function numberedBetween(previous: string, next: string, labels: string[]): string[] {
  const [from, to] = [NUMBERED.exec(previous), NUMBERED.exec(next)];
  if (!from || !to || from[1] !== to[1] || from[3] !== to[3]) return [];
  const [, before, digits = '', after] = from;
  return Array.from(
    { length: Number(to[2]) - Number(digits) - 1 },
    (_, at) => `${before}${String(Number(digits) + at + 1).padStart(digits.length, '0')}${after}`,
  ).filter((label) => !labels.includes(label));
}
