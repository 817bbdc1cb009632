import { numbersInDigits } from './numbers-in-digits.js';
import { numbersInWords } from './numbers-in-words.js';
import type { WrittenNumber } from './written-number.js';

/** Every number in a Chinese or English text, in digits or in words, in the order of the text. */
export function findNumbers(text: string): WrittenNumber[] {
  return [...numbersInDigits(text), ...numbersInWords(text)].sort((a, b) => a.offset - b.offset);
}
