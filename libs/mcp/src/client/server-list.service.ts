import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { Settings } from '@app/config';
import { invalidInput, notFound, type Phrase } from '@app/core';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { brokenList, notAllowed } from './server-errors.js';

const isHeader = ([name, value]: [string, unknown]): boolean =>
  /^[\w!#$%&'*+.^`|~-]+$/.test(name) && typeof value === 'string' && /^[\t -~]*$/.test(value);

// No message here may quote the address or a header, since every user can see it.
const entrySchema = z.strictObject({
  command: z.never('Atrium starts no programs: give the `url` of a streamable HTTP server').optional(),
  type: z.enum(['http', 'streamable-http', 'streamableHttp']).optional(),
  url: z
    .url({ protocol: /^https?$/, error: 'must start with http:// or https://', abort: true })
    .refine((url) => !new URL(url).username && !new URL(url).password, 'must hold no login: use `headers`'),
  headers: z
    .custom<Record<string, string>>(
      (headers) =>
        z.looseObject({}).safeParse(headers).success && Object.entries(headers as object).every(isHeader),
      'must map the names of headers to one line of ASCII text each',
    )
    .default({}),
  tools: z.array(z.string(), 'must list the names of the tools that may be used'),
  timeout_s: z.number().positive().max(3_600).default(60),
});

const fileSchema = z.object({
  mcpServers: z.record(
    z.string().regex(/^[\p{L}\p{N}]([\p{L}\p{N} _.-]{0,62}[\p{L}\p{N}])?$/u),
    entrySchema,
    {
      error: ({ code }) =>
        code === 'invalid_key' ? 'a name has up to 64 letters, digits, spaces and _.-' : undefined,
    },
  ),
});

export type ServerEntry = z.infer<typeof entrySchema> & { name: string };

/** The servers that an admin has listed. The file is read on each use, so a change needs no restart. */
@Injectable()
export class ServerList {
  constructor(private readonly settings: Settings) {}

  async all(): Promise<ServerEntry[]> {
    const parsed = fileSchema.safeParse(await this.read(), { reportInput: true });
    if (!parsed.success) throw this.broken(invalidInput(parsed.error.issues).text);
    return Object.entries(parsed.data.mcpServers).map(([name, entry]) => ({ ...entry, name }));
  }

  async named(name: string): Promise<ServerEntry> {
    const server = (await this.all()).find((entry) => entry.name === name);
    if (!server) throw notFound({ en: `The server “${name}”`, zh: `服务器“${name}”` });
    return server;
  }

  async allowing(name: string, tool: string): Promise<ServerEntry> {
    const server = await this.named(name);
    if (!server.tools.includes(tool)) throw notAllowed(name, tool);
    return server;
  }

  private async read(): Promise<unknown> {
    let text = '';
    try {
      text = (await readFile(this.settings.mcp.serversFile, 'utf8')).replace(/^\uFEFF/, '');
      return JSON.parse(text);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT') return { mcpServers: {} };
      throw this.broken(
        code ? { en: `it cannot be read (${code}).`, zh: `无法读取（${code}）。` } : notJson(text, message),
      );
    }
  }

  private broken(cause: Phrase): Error {
    return brokenList(basename(this.settings.mcp.serversFile), cause);
  }
}

/** The parser's own message may quote the file, so only its position is used. */
function notJson(text: string, message: string): Phrase {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (!position) return { en: 'it is not valid JSON.', zh: '不是有效的 JSON。' };
  const line = text.slice(0, Number(position)).split('\n').length;
  return { en: `line ${line} is not valid JSON.`, zh: `第 ${line} 行不是有效的 JSON。` };
}
