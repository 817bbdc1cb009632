import type { ModelEndpoint } from '@app/config';
import type { z } from 'zod';
import type { ChatMessage } from './model-request.js';
import { PROFILES, tokenBudget } from './profiles.js';

export type JsonSchema = z.core.JSONSchema.BaseSchema;

// A model that thinks is left at its server's temperature, because a low one can make it loop.
const TEMPERATURE_WITHOUT_THINKING = 0.2;

/** The body of a streamed chat completion. With `schema` it asks for JSON, and for no thinking. */
export function requestBody(endpoint: ModelEndpoint, messages: ChatMessage[], schema?: JsonSchema): object {
  return {
    model: endpoint.model,
    messages: withOneSystemMessage(messages).map(wellFormed),
    stream: true,
    stream_options: { include_usage: true },
    ...profileFields(endpoint, schema),
  };
}

function profileFields(endpoint: ModelEndpoint, schema: JsonSchema | undefined): object {
  const profile = PROFILES[endpoint.profile];
  if (profile.bare) return {};

  const fields = { max_tokens: tokenBudget(endpoint).reply, ...profile.fields };
  // A model that cannot stop thinking may refuse both the switch and a JSON mode.
  if (endpoint.thinking === 'always') return fields;

  const thinking = schema ? false : endpoint.thinking;
  return {
    ...fields,
    ...(thinking !== undefined && profile.thinking?.(thinking)),
    ...(thinking === false && { temperature: TEMPERATURE_WITHOUT_THINKING }),
    // JSON modes promise an object, so any other shape relies on the prompt alone.
    ...(schema?.type === 'object' && {
      response_format: {
        type: profile.jsonMode,
        ...(profile.jsonMode === 'json_schema' && { json_schema: { name: 'reply', schema } }),
      },
    }),
  };
}

/** Some chat templates refuse a second system message, or one that is not first. */
function withOneSystemMessage(messages: ChatMessage[]): ChatMessage[] {
  const system = messages.filter(({ role }) => role === 'system').map(({ content }) => content);
  const others = messages.filter(({ role }) => role !== 'system');
  return system.length > 0 ? [{ role: 'system', content: system.join('\n\n') }, ...others] : others;
}

/** Text that was cut to length can end in half an emoji, which strict JSON parsers refuse. */
function wellFormed({ role, content }: ChatMessage): ChatMessage {
  return { role, content: content.replace(/\p{Surrogate}/gu, '\uFFFD') };
}
