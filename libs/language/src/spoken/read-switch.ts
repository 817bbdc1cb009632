import type { Reading } from './reading.js';

const YES = /^(?:是的?|对|要|需要|有|开启?|true|yes|y|on|1)$/i;
const NO = /^(?:否|不是?|不要|不需要|不用|无需?|没有|关闭?|false|no|n|off|0)$/i;

export function readSwitch(words: string): Reading<boolean> {
  const text = words.normalize('NFKC').trim();
  if (YES.test(text)) return { value: true };
  return NO.test(text) ? { value: false } : { problem: 'not_understood' };
}
