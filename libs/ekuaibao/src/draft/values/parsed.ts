import type { Phrase } from '@app/core';
import type { Reading as Parsed } from '@app/language';
import { doubtful, type Reading, type Value } from './value.js';

/** Turns what a parser of `@app/language` found into a value or a doubt. `what` is such as "an amount". */
export async function fromParsed<Found>(
  words: string,
  parsed: Parsed<Found>,
  what: Phrase,
  convert: (found: Found) => Reading | Promise<Reading>,
): Promise<Reading> {
  if ('value' in parsed) return convert(parsed.value);
  if ('rivals' in parsed) {
    const readings = await Promise.all(parsed.rivals.map(async (rival) => convert(rival)));
    const reason = { en: `“${words}” can be read in more than one way.`, zh: `“${words}”有不止一种理解。` };
    return doubtful(words, reason, candidatesIn(readings));
  }
  const reasons = {
    vague: { en: `“${words}” is not exact.`, zh: `“${words}”不是确切的${what.zh}。` },
    impossible: { en: `“${words}” is not possible as ${what.en}.`, zh: `“${words}”不是有效的${what.zh}。` },
    not_understood: {
      en: `“${words}” was not understood as ${what.en}.`,
      zh: `无法把“${words}”识别为${what.zh}。`,
    },
  };
  return doubtful(words, reasons[parsed.problem]);
}

/** Every value that the readings found or proposed, each once. */
export function candidatesIn(readings: Reading[]): Value[] {
  const values = readings.flatMap(({ value, doubt }) => (value ? [value] : (doubt?.candidates ?? [])));
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}
