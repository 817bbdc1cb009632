import { isDeepStrictEqual } from 'node:util';
import { clip, type Language, type Phrase } from '@app/core';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import type { ServerCall, ServerResult } from '../servers.contract.js';
import { findTables } from './find-tables.js';
import { hasRoundedNumber, readJson } from './read-json.js';

const MAX_TEXT = 100_000;

const TEXT_CUT: Phrase = {
  en: 'Only the first 100,000 characters of the text are given.',
  zh: '文本仅保留前 100,000 个字符。',
};

const ROUNDED: Phrase = {
  en: 'Numbers of 16 digits or more may have been rounded, except in the text.',
  zh: '除文本外，16 位及以上的数字可能已被舍入。',
};

const SECRET_HIDDEN: Phrase = {
  en: 'The result quoted a credential of this server, which was replaced with [redacted].',
  zh: '结果中含有该服务器的凭据，已替换为 [redacted]。',
};

export function serverResult(
  { server, tool }: ServerCall,
  { result, hadSecret }: { result: CallToolResult; hadSecret?: boolean },
  language: Language,
): ServerResult {
  const texts = textsOf(result);
  const text = texts.join('\n\n');

  const structured = exactly(result.structuredContent, text);
  const { tables, notes } = findTables(tool, structured, texts);
  if (hadSecret) notes.push(SECRET_HIDDEN);
  if (hasRoundedNumber(structured)) notes.push(ROUNDED);
  if (text.length > MAX_TEXT) notes.push(TEXT_CUT);
  const others = result.content.length - texts.length;
  if (others > 0) {
    notes.push({
      en: `Images, sounds and other binary content were left out: ${others}.`,
      zh: `已略去 ${others} 项图片、音频或其他二进制内容。`,
    });
  }
  return {
    server,
    tool,
    text: clip(text, MAX_TEXT),
    structured,
    tables,
    notes: notes.map((note) => note[language]),
  };
}

export function textsOf({ content }: CallToolResult): string[] {
  return content.flatMap((block) => textOf(block) ?? []);
}

/** The SDK has parsed the structured content, and rounded its long ids. A copy in the text still has every digit. */
function exactly(structured: unknown, text: string): unknown {
  const exact = hasRoundedNumber(structured) ? readJson(text) : undefined;
  return exact !== undefined && isDeepStrictEqual(JSON.parse(text), structured) ? exact : structured;
}

function textOf(block: ContentBlock): string | undefined {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `${block.title ?? block.name}: ${block.uri}`;
  return block.type === 'resource' && 'text' in block.resource ? block.resource.text : undefined;
}
