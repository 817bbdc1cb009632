import { readFileSync } from 'node:fs';
import { installedPath } from '@app/core';
import picomatch from 'picomatch';

export interface Stage {
  name: string;
  from: string;
  steps: { keyword: string; text: string }[];
}

const linesOf = (file: string) =>
  readFileSync(installedPath(file), 'utf8')
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'));

export function readStages(dockerfile: string) {
  const stages: Stage[] = [];
  for (const line of linesOf(dockerfile)) {
    const [, keyword = '', text = ''] = /^(\w+) (.*)$/.exec(line)!;
    const [from = '', name = ''] = text.split(' AS ');
    if (keyword === 'FROM') stages.push({ name, from, steps: [] });
    else stages.at(-1)?.steps.push({ keyword, text });
  }
  return stages;
}

/** By .dockerignore, where the last line that matches a path or one of its folders decides. */
export function isInContext(path: string) {
  const decisive = IGNORE_RULES.findLast(({ matches }) => matches(path));
  return !decisive || decisive.keeps;
}

const IGNORE_RULES = linesOf('.dockerignore').map((line) => {
  const pattern = line.replace(/^!/, '');
  return { keeps: pattern !== line, matches: picomatch([pattern, `${pattern}/**`], { dot: true }) };
});
