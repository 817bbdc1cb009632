import { parseJson } from '@app/core';
import { z } from 'zod';

const MAX_PROBLEM_LENGTH = 1000;

/** Reads a model's JSON, also from a code fence or between sentences. `problem` is worded for the model. */
export function readJson<Value>(
  text: string,
  schema: z.ZodType<Value>,
): { value: Value } | { problem: string } {
  const candidates = [
    text,
    text.split(/```(?:json)?/i)[1] ?? '',
    text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1),
  ];
  const json = candidates.map(parseJson).find((value) => value !== undefined);
  if (json === undefined) return { problem: 'It is not valid JSON.' };

  const parsed = schema.safeParse(json);
  return parsed.success
    ? { value: parsed.data }
    : { problem: z.prettifyError(parsed.error).slice(0, MAX_PROBLEM_LENGTH) };
}
