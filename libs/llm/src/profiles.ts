import type { ModelEndpoint, ProfileName } from '@app/config';

/** How one kind of server differs from the rest. Nothing is ever inferred from a model's name. */
interface Profile {
  /** The strictest `response_format` that the server takes. */
  jsonMode?: 'json_schema' | 'json_object';
  /** The request fields that turn thinking on or off. */
  thinking?: (on: boolean) => object;
  /** The server's own default window, where that is smaller than ours. */
  contextTokens?: number;
  /** The server may shorten an overlong prompt and answer as if it had read all of it. */
  cutsSilently?: boolean;
  /** The server is unknown, so it gets no field that it might refuse. */
  bare?: boolean;
  fields?: object;
  headers?: Record<string, string>;
}

const templateServer: Profile = {
  jsonMode: 'json_schema',
  thinking: (on) => ({ chat_template_kwargs: { enable_thinking: on } }),
};

export const PROFILES: Record<ProfileName, Profile> = {
  'openai-compatible': { bare: true },
  deepseek: {
    jsonMode: 'json_object',
    thinking: (on) => ({ thinking: { type: on ? 'enabled' : 'disabled' } }),
  },
  openrouter: {
    jsonMode: 'json_schema',
    thinking: (on) => ({ reasoning: { effort: on ? 'medium' : 'none' } }),
    cutsSilently: true,
    fields: { provider: { data_collection: 'deny' } },
    // OpenRouter publishes the referer, so it is a reserved name and never this server's own address.
    headers: {
      'HTTP-Referer': 'https://atrium.invalid',
      'X-OpenRouter-Title': 'Atrium',
      'X-Title': 'Atrium',
    },
  },
  dashscope: { jsonMode: 'json_object', thinking: (on) => ({ enable_thinking: on }) },
  vllm: templateServer,
  sglang: templateServer,
  'llama.cpp': templateServer,
  ollama: {
    jsonMode: 'json_schema',
    thinking: (on) => ({ reasoning_effort: on ? 'medium' : 'none' }),
    contextTokens: 4096,
    cutsSilently: true,
  },
};

const DEFAULT_CONTEXT_TOKENS = 32_768;
const MAX_REPLY_TOKENS = 8192;

// The model's own tokenizer and chat template may need more tokens than we count, above all for digits.
const TOKENIZER_MARGIN = 0.2;

/** How the model's window is shared between the prompt and the reply. */
export function tokenBudget(endpoint: ModelEndpoint): { prompt: number; reply: number } {
  const window = endpoint.contextTokens ?? PROFILES[endpoint.profile].contextTokens ?? DEFAULT_CONTEXT_TOKENS;
  const reply = Math.min(MAX_REPLY_TOKENS, Math.floor(window / 4));
  return { prompt: Math.floor((window - reply) * (1 - TOKENIZER_MARGIN)), reply };
}
