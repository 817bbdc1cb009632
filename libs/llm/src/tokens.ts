import { createRequire } from 'node:module';
import type * as Tokenizer from 'gpt-tokenizer/encoding/o200k_base';
import type { ChatMessage } from './model-request.js';

// The tokenizer's time grows with the square of a word's length, so long runs of one kind are counted in parts.
const LONG_RUN = /([\p{L}\p{M}]{200}|[^\s\p{L}\p{N}]{200}|\s{200})/u;
const MARGIN_PER_CUT = 2;

// Text such as <|endoftext|> is a user's data here.
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

let tokenizer: typeof Tokenizer | undefined;

export function countTokens(text: string): number {
  // Loaded on first use, because the vocabulary is large and a server without a model never needs it.
  tokenizer ??= createRequire(import.meta.url)('gpt-tokenizer/encoding/o200k_base') as typeof Tokenizer;
  let total = 0;
  for (const part of text.split(LONG_RUN)) total += tokenizer.countTokens(part, AS_PLAIN_TEXT);
  return total;
}

/**
 * For a limit that is a promise. A long run can have a token or two more than its parts, so each cut gets a margin.
 * Without such a run, this is the exact count.
 */
export function countTokensAtMost(text: string): number {
  const parts = text.split(LONG_RUN).filter(Boolean);
  return countTokens(text) + MARGIN_PER_CUT * Math.max(0, parts.length - 1);
}

/** Whether some texts fit, by `fits`. No token is shorter than a byte, so what fits in bytes needs no counting. */
export function fitsInTokens(fits: (count: (text: string) => number) => boolean): boolean {
  return fits((text) => Buffer.byteLength(text)) || fits(countTokens);
}

export function countPromptTokens(messages: ChatMessage[]): number {
  return messages.reduce((total, { content }) => total + countTokens(content), 0);
}

/** The first of some ever shorter forms that fits `maxTokens`, or else the last. No later form is made. */
export function fitTokens<Form>(
  forms: Iterable<Form>,
  maxTokens: number,
  count: (form: Form) => number,
): { form: Form; tokens: number } {
  let last: { form: Form; tokens: number } | undefined;
  for (const form of forms) {
    last = { form, tokens: count(form) };
    if (last.tokens <= maxTokens) break;
  }
  if (!last) throw new Error('There is no form to fit');
  return last;
}
