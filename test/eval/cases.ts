import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Case {
  id: number;
  table: string;
  question: string;
  /** The question with its constraints and the `@name[value]` form that the answer should take. */
  fullText: string;
  expected: [name: string, value: string][];
}

export function readJsonLines(path: string): any[] {
  return readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A folder in the form of InfiAgent-DABench: questions.jsonl, labels.jsonl and tables/. */
export function readCases(folder: string): Case[] {
  const labels = new Map(
    readJsonLines(join(folder, 'labels.jsonl')).map((label) => [label.id, label.common_answers]),
  );
  return readJsonLines(join(folder, 'questions.jsonl')).map(
    ({ id, question, constraints, format, file_name }) => ({
      id,
      table: join(folder, 'tables', file_name),
      question,
      fullText: [question, constraints, `End with the answer in this form: ${format}`].join('\n'),
      expected: labels.get(id),
    }),
  );
}

/** Evenly spread, so that a sample is the same in every run and nobody has picked it. */
export function sampleOf(cases: Case[], size: number): Case[] {
  const length = Math.min(size, cases.length);
  return Array.from({ length }, (_, at) => cases[Math.floor((at * cases.length) / length)]!);
}
