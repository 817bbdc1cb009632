import { Parser } from 'htmlparser2';

const UNSEEN = new Set(['script', 'style', 'template']);
const BREAK = /^(br|p|div|li|tr|h[1-6]|blockquote|pre)$/;

/** What a browser would show, with a line for each block. */
export function htmlText(html: string): string {
  let text = '';
  let unseen = 0;
  const meet = (tag: string, step: number): void => {
    if (UNSEEN.has(tag)) unseen += step;
    else if (BREAK.test(tag)) text += '\n';
    else if (tag === 'td' || tag === 'th') text += ' ';
  };
  new Parser({
    onopentagname: (tag) => meet(tag, 1),
    onclosetag: (tag) => meet(tag, -1),
    ontext: (part) => (text += unseen > 0 ? '' : part.replace(/\s+/g, ' ')),
  }).end(html);
  return text
    .split('\n')
    .map((line) => line.replace(/ +/g, ' ').trim())
    .filter(Boolean)
    .join('\n');
}
