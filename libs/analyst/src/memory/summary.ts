import { clip, escapePattern } from '@app/core';
import type { Analysis } from '../analyst.contract.js';
import type { Catalog } from '../catalog.js';
import { MAX_TAG_LENGTH, MAX_TAGS, type NewMemory } from '../memory.contract.js';

const QUESTION_LENGTH = 200;
const ANSWER_LENGTH = 300;

/** Made by code, since a report starts with its answer and a model would add a call and could add a mistake. */
export function summaryOf(question: string, { reply, results }: Analysis, catalog: Catalog): NewMemory {
  const code = results.map((result) => result.code).join('\n');
  const used = catalog.tables
    .flatMap(({ columns }) => columns.map(({ name }) => name))
    .filter((name) => mentions(code, name));
  const tags = new Set([...catalog.files.map(({ name }) => name), ...used]);
  return {
    kind: 'auto',
    content: `${clip(oneLine(question), QUESTION_LENGTH)}\n${clip(plainText(reply), ANSWER_LENGTH)}`,
    tags: [...tags].slice(0, MAX_TAGS).map((tag) => clip(oneLine(tag), MAX_TAG_LENGTH)),
  };
}

/** Chinese has no spaces, so only a Latin letter or a digit next to the name makes it part of another word. */
export function mentions(text: string, name: string): boolean {
  const escaped = escapePattern(name);
  return new RegExp(`(?<![a-z\\d_])${escaped}(?![a-z\\d_])`, 'i').test(text);
}

function plainText(markdown: string): string {
  const rows = markdown
    .replace(/^[|:\s-]+$/gm, '')
    .replace(/^\| (.*) \|$/gm, (_, cells: string) => `${cells.replaceAll(' | ', ', ')};`);
  return oneLine(rows.replace(/\\(.)|\*\*|^[#>]+ /gm, '$1'));
}

function oneLine(text: string): string {
  return text.replace(/[\s\0]+/g, ' ').trim();
}
