import type { Case } from './cases.js';

export type Verdict = 'right' | 'incomplete' | 'wrong' | 'unanswered';

interface Answer {
  answered: boolean;
  reply: string;
  figures: { text: string; verified: boolean; result?: string; row?: number; column?: string }[];
  results: { id: string; columns: string[]; rows: unknown[][]; row_count: number }[];
}

const MARK = / ?[(（]⚠[^)）]*[)）]/g;

/**
 * Right means every expected value, by its `@name[value]` if the reply has those, and otherwise among its figures.
 * Prose that has every number but lacks a word, such as a category that only the constraints define, is incomplete.
 */
export function verdictOn(answer: Answer, expected: Case['expected']): Verdict {
  if (!answer.answered) return 'unanswered';
  const reply = answer.reply.replace(MARK, '').replaceAll('\\', '');
  const tagged = new Map([...reply.matchAll(/@(\w+)\[(.*?)\]/g)].map(([, name, value]) => [name, value!]));
  const holds = ([name, value]: Case['expected'][number]) => {
    if (tagged.size > 0) return tagged.has(name) && agrees(tagged.get(name)!, value);
    if (isNumber(value)) return figureValues(answer).some((figure) => agrees(figure, value));
    return ` ${words(reply)} `.includes(` ${words(value)} `);
  };
  if (expected.every(holds)) return 'right';
  const numbers = expected.filter(([, value]) => isNumber(value));
  return tagged.size === 0 && numbers.length > 0 && numbers.every(holds) ? 'incomplete' : 'wrong';
}

/** Each verified figure as it is written, and as its cell holds it, since a reply may round more than the label. */
function figureValues({ figures, results }: Answer): string[] {
  return figures
    .filter(({ verified }) => verified)
    .flatMap(({ text, result: id, row, column }) => {
      const result = results.find((each) => each.id === id);
      const cell =
        row === undefined ? result?.row_count : result?.rows[row]?.[result.columns.indexOf(column!)];
      return [text.replace(/[,%]/g, ''), String(cell)];
    });
}

/** A number agrees when it rounds to the label. */
function agrees(given: string, label: string): boolean {
  if (!isNumber(label) || !isNumber(given)) return words(given) === words(label);
  const decimals = label.split('.')[1]?.length ?? 0;
  return Math.abs(Number(given) - Number(label)) <= 0.5 * 10 ** -decimals + 1e-9;
}

const isNumber = (text: string) => text.trim() !== '' && Number.isFinite(Number(text));

const words = (text: string) => (text.toLowerCase().match(/-?\d+(\.\d+)?|\p{L}+/gu) ?? []).join(' ');
