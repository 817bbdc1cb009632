import type { Span } from './reading.js';

const DENIED_BEFORE =
  /(?:(?<!是)不是|并非|去掉|不要|不用|不去|不记|不[带叫]|别[记放算挂]|不[在算走挂]|原来是?|原定于?|(?:原本|本来)(?:是|想|要|打算|计划|准备)?去?|\b(?:not|remove|except|instead of|rather than)(?: (?:to|on|in|for|the))*)[在到]?\s*$/i;
const DENIED_AFTER =
  /^[\s,，]*(?:[哦啊噢]?不对|[说写]错了|不行|不够|改[成为到]|换成|调整?[为到至]|[推延提][迟后前期][到至]|(?:no|sorry|I mean)\s*,|I mean\b)/i;
const CALLED_OFF =
  /^(?:就?(?:不[能用]?|没法|无法)(?:去|来|参加|陪同)(?:了|(?=[,，。;；]|$))|[去来]不了| (?:is not|isn't|won't be) (?:coming|going|joining)\b)/i;

/** Whether the words around a value refuse it, even if no other takes its place. */
export function isDenied(text: string, { start, end }: Span): boolean {
  return DENIED_BEFORE.test(text.slice(0, start)) || CALLED_OFF.test(text.slice(end));
}

/** Whether the words around a value take it back: 不是五千, 五千改成六千, "instead of Friday". */
export function isWithdrawn(text: string, { start, end }: Span): boolean {
  return isDenied(text, { start, end }) || DENIED_AFTER.test(text.slice(end));
}
