import { clip, type Language, type Phrase } from '@app/core';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import type { ServerCall, ServerResult } from '../servers.contract.js';
import { findTables } from './find-tables.js';
import { reportedError } from './server-errors.js';

const MAX_TEXT = 100_000;

const TEXT_CUT: Phrase = {
  en: 'Only the first 100,000 characters of the text are given.',
  zh: '文本仅保留前 100,000 个字符。',
};

/** Throws when the tool says that it failed. */
export function serverResult(
  { server, tool }: ServerCall,
  { content, structuredContent, isError }: CallToolResult,
  language: Language,
): ServerResult {
  const texts = content.flatMap((block) => textOf(block) ?? []);
  const text = texts.join('\n\n');
  if (isError) throw reportedError(server, text);

  const { tables, notes } = findTables(tool, structuredContent, texts);
  if (text.length > MAX_TEXT) notes.push(TEXT_CUT);
  const others = content.length - texts.length;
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
    structured: structuredContent,
    tables,
    notes: notes.map((note) => note[language]),
  };
}

function textOf(block: ContentBlock): string | undefined {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `${block.title ?? block.name}: ${block.uri}`;
  return block.type === 'resource' && 'text' in block.resource ? block.resource.text : undefined;
}
