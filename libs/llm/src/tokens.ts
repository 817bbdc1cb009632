import { createRequire } from 'node:module';
import type * as Tokenizer from 'gpt-tokenizer/encoding/o200k_base';
import type { ChatMessage } from './model-request.js';

// The tokenizer's time grows with the square of a word's length, so long runs are counted in parts.
const LONG_RUN = /(\S{200}|\s{200})/u;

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

export function countPromptTokens(messages: ChatMessage[]): number {
  return messages.reduce((total, { content }) => total + countTokens(content), 0);
}
