import {
  AppError,
  clip,
  type FormField,
  parseInput,
  type Prompt,
  PromptRegistry,
  type ResourceKind,
  ResourceRegistry,
  VERSION,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { McpCaller } from './exchange.js';
import { RPC_CODES, RpcError } from './rpc-error.js';
import { CUT_HERE, INSTRUCTIONS } from './server.prompt.js';
import { listingOf } from './tool.js';
import { Tools } from './tools.service.js';

export const SERVER_INFO = { name: 'atrium', title: 'Atrium', version: VERSION };
export const SERVER_OPTIONS = {
  capabilities: { tools: {}, resources: {}, prompts: {} },
  instructions: INSTRUCTIONS,
};

const PAGE_SIZE = 100;
const MAX_RESOURCE_LENGTH = 150_000;

const pageSchema = z.object({ cursor: z.coerce.number().int().min(0).default(0) });
const readSchema = z.object({ uri: z.string() });
const promptRequestSchema = z.object({
  name: z.string(),
  arguments: z.record(z.string(), z.string()).default({}),
});

export type Method = (params: unknown, caller: McpCaller) => object | Promise<object>;

/** Answers all that needs no more than one request and one reply, for every revision. */
@Injectable()
export class Catalogue {
  readonly methods = new Map<string, Method>([
    ['tools/list', (_, caller) => ({ tools: this.tools.openTo(caller).map(listingOf) })],
    ['resources/list', (params, caller) => this.listResources(params, caller)],
    ['resources/templates/list', () => this.listTemplates()],
    ['resources/read', (params, caller) => this.readResource(params, caller)],
    ['prompts/list', () => this.listPrompts()],
    ['prompts/get', (params) => this.writePrompt(params)],
  ]);

  constructor(
    private readonly tools: Tools,
    private readonly resources: ResourceRegistry,
    private readonly prompts: PromptRegistry,
  ) {}

  /** The required arguments that a request for a prompt lacks. */
  missingFrom(params: unknown): FormField[] {
    const request = parseInput(promptRequestSchema, params);
    return this.promptNamed(request.name)
      .arguments.filter(({ name, required }) => required && !request.arguments[name])
      .map((argument) => ({ ...argument, type: 'string', title: argument.name, min_length: 1 }));
  }

  writePrompt(params: unknown): object {
    const missing = this.missingFrom(params).map(({ name }) => name);
    if (missing.length > 0) {
      throw new RpcError(RPC_CODES.invalidParams, `Missing argument: ${missing.join(', ')}`);
    }
    const request = parseInput(promptRequestSchema, params);
    const prompt = this.promptNamed(request.name);
    return {
      description: prompt.description,
      messages: [{ role: 'user', content: { type: 'text', text: prompt.write(request.arguments) } }],
    };
  }

  resourceAt(uri: string): { kind: ResourceKind | undefined; id: string } {
    const [, name = '', id = ''] = /^atrium:\/\/([^/]+)\/(.+)$/.exec(uri) ?? [];
    return { kind: this.resources.find(name), id };
  }

  private listPrompts(): object {
    const prompts = this.prompts.all();
    return {
      prompts: prompts.map(({ name, description, arguments: list }) => ({
        name,
        description,
        arguments: list,
      })),
    };
  }

  private promptNamed(name: string): Prompt {
    const prompt = this.prompts.find(name);
    if (!prompt) throw new RpcError(RPC_CODES.invalidParams, `Unknown prompt: ${clip(name, 100)}`);
    return prompt;
  }

  private listTemplates(): object {
    return {
      resourceTemplates: this.resources.all().map(({ name, description, mimeType }) => ({
        uriTemplate: `atrium://${name}/{id}`,
        name,
        description,
        mimeType,
      })),
    };
  }

  private async listResources(params: unknown, caller: McpCaller): Promise<object> {
    const { cursor } = parseInput(pageSchema, params ?? {});
    const all: object[] = [];
    for (const kind of this.resources.all()) {
      for (const { id, title } of await kind.list(caller)) {
        all.push({ uri: `atrium://${kind.name}/${id}`, name: title, mimeType: kind.mimeType });
      }
    }
    const end = cursor + PAGE_SIZE;
    return { resources: all.slice(cursor, end), ...(end < all.length && { nextCursor: String(end) }) };
  }

  private async readResource(params: unknown, caller: McpCaller): Promise<object> {
    const { uri } = parseInput(readSchema, params);
    const unknown = new RpcError(RPC_CODES.unknownResource, 'Resource not found', { uri: clip(uri, 2000) });
    const { kind, id } = this.resourceAt(uri);
    if (!kind) throw unknown;

    const text = await kind.read(id, caller).catch((error: unknown) => {
      throw error instanceof AppError && ['not_found', 'bad_input'].includes(error.kind) ? unknown : error;
    });
    return { contents: [{ uri, mimeType: kind.mimeType, text: clip(text, MAX_RESOURCE_LENGTH, CUT_HERE) }] };
  }
}
