import { Refusal } from '../plan.js';
import type { FilterPhrase } from '../reading/filter-phrases.js';
import { reasons } from '../reasons.js';

/** Gives a month or quarter the year that the question states elsewhere, as in 2025年1月和2月 or "in 2025, in March". */
export function withYears(phrases: FilterPhrase[]): FilterPhrase[] {
  const whole = phrases.find(
    ({ op, operands }) => op === '=' && operands.length === 1 && operands[0]!.period!.grain === 'year',
  );
  const dated = phrases.map((phrase) => {
    const periods = phrase.operands.map(({ period }) => period!);
    const stated = new Set(periods.flatMap(({ year }) => year ?? []));
    const isMixed = new Set(periods.map(({ grain }) => grain)).size > 1;
    // 2024年和2025年3月 may be two Marches.
    if ((isMixed && phrase.op !== 'between') || (stated.size > 1 && periods.some(({ year }) => !year)))
      throw new Refusal(reasons.unknownShape());
    const year = [...stated][0] ?? whole?.operands[0]!.period!.year;
    const operands = phrase.operands.map((token) => ({
      ...token,
      period: { ...token.period!, year: token.period!.year ?? year },
    }));
    return { ...phrase, operands, tookYear: stated.size === 0 && phrase.op === '=' };
  });
  const isTakenUp = dated.some(({ tookYear }) => tookYear);
  return dated.filter((_, at) => !isTakenUp || phrases[at] !== whole);
}
