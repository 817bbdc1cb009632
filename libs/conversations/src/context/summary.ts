import type { ContextMessage } from './context-message.js';

const QUESTION_LENGTH = 100;
const ANSWER_LENGTH = 160;

/** The latest `count` different questions, each with the first sentence of its answer. Every word is quoted. */
export function summaryOf(messages: ContextMessage[], count: number): string {
  const lines = new Map<string, string>();
  const answers = new Map<string | undefined, string>();
  for (const { role, content, taskId } of messages.toReversed()) {
    if (lines.size === count) break;
    if (role === 'assistant') answers.set(taskId, content);
    if (role !== 'user') continue;
    const question = shortened(content.replace(/\s+/g, ' '), QUESTION_LENGTH);
    const answer = shortened(firstSentenceOf(answers.get(taskId) ?? ''), ANSWER_LENGTH);
    answers.delete(taskId);
    if (!lines.has(question)) lines.set(question, answer ? `${question} → ${answer}` : question);
  }
  return [...lines.values()].reverse().join('\n');
}

/** Never ends inside a number or a word, since 1,200 cut to 1,2 would be a wrong figure. */
export function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  const whole = text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
  return `${whole.replace(/(\d[\d,.]* ?[十百千万亿]*|[!-~]+)$/, '').trimEnd()}…`;
}

function firstSentenceOf(markdown: string): string {
  const prose = markdown
    .replace(/```.*?(```|$)/gs, '')
    .split('\n')
    .find((line) => line.trim() && !/^\s*(#|\||---)/.test(line));
  const plain = (prose ?? '').replace(/^\s*[>*-] |\*\*|\\(.)/g, '$1').trim();
  return /^.+?([。！？]|[!?](?= )|(?<!^\d+)\.(?= [A-Z]))/.exec(plain)?.[0] ?? plain;
}
