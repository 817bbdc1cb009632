import { clip, escapePattern } from '@app/core';
import type { Analysis } from '../analyst.contract.js';
import type { Catalog } from '../catalog.js';
import { MAX_TAG_LENGTH, MAX_TAGS, type NewMemory } from '../memory.contract.js';

const QUESTION_LENGTH = 200;
const ANSWER_LENGTH = 300;
const ANSWER_LINES = 6;

/** Made by code, since a report starts with its answer and a model would add a call and could add a mistake. */
export function summaryOf(question: string, analysis: Analysis, catalog: Catalog): NewMemory {
  const code = analysis.results.map((result) => result.code).join('\n');
  const used = catalog.tables
    .flatMap(({ columns }) => columns.map(({ name }) => name))
    .filter((name) => mentions(code, name));
  const tags = new Set([...catalog.files.map(({ name }) => name), ...used]);
  return {
    kind: 'auto',
    content: `${clip(oneLine(question), QUESTION_LENGTH)}\n${clip(plainText(openingOf(analysis)), ANSWER_LENGTH)}`,
    tags: [...tags].slice(0, MAX_TAGS).map((tag) => clip(oneLine(tag), MAX_TAG_LENGTH)),
  };
}

/** Chinese has no spaces, so only a Latin letter or a digit next to the name makes it part of another word. */
export function mentions(text: string, name: string): boolean {
  const escaped = escapePattern(name);
  return new RegExp(`(?<![a-z\\d_])${escaped}(?![a-z\\d_])`, 'i').test(text);
}

/** Up to the end of the paragraph or table that has the first figure. What follows is mostly method. */
function openingOf({ reply, figures: [first] }: Analysis): string {
  const end = reply.indexOf('\n\n', first?.offset);
  return end < 0 ? reply : reply.slice(0, end);
}

function plainText(markdown: string): string {
  const lines = markdown
    .split('\n')
    .filter((line) => !/^[|:\s-]*$/.test(line))
    .map((line) => oneLine(line.replace(/^\||\|$|^[#>]+ |\*\*|\\(.)/g, '$1')));
  return [...lines.slice(0, ANSWER_LINES), ...(lines.length > ANSWER_LINES ? ['…'] : [])].join('\n');
}

function oneLine(text: string): string {
  return text.replace(/[\s\0]+/g, ' ').trim();
}
