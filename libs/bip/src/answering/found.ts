import type { Noun } from '@app/config';
import type { Phrase } from '@app/core';
import { formatNumber } from '@app/figures';
import type { Source } from '../planning/plan.js';
import type { Desk, Draft } from './desk.js';
import { textOnly } from './markdown.js';
import { plain } from './plain-text.js';

/** In Markdown: "Found **35** competitions." */
export function found(desk: Desk, source: Source, count: number): string {
  const { one, many, zh } = nounOf(desk, source);
  const number = `**${formatNumber(count)}**`;
  const among = amongThoseRead(desk);
  return {
    en: `Found ${number} ${count === 1 ? one : many}${among.en}.`,
    zh: `${among.zh}找到 ${number} ${zh}。`,
  }[desk.task.language];
}

export function foundNothing(desk: Desk, source: Source): Draft {
  const { many, zh } = nounOf(desk, source);
  const among = amongThoseRead(desk);
  const text = { en: `Found no ${many}${among.en}.`, zh: `${among.zh}没有找到${zh.slice(1)}。` };
  return textOnly(text[desk.task.language], true);
}

function nounOf(desk: Desk, { noun, resource }: Source): Noun {
  const label = `“${plain(desk.resource(resource).label)}”`;
  return noun ?? { one: `record in ${label}`, many: `records in ${label}`, zh: `条${label}记录` };
}

function amongThoseRead({ gaps }: Desk): Phrase {
  return gaps.length > 0 ? { en: ' among those read', zh: '在已读取的部分中' } : { en: '', zh: '' };
}
