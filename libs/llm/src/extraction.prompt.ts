import type { ChatMessage } from './model-request.js';
import type { JsonSchema } from './request-body.js';

/** Some servers never show the schema to the model, and some refuse JSON mode unless the prompt says "JSON". */
export function askForJson(schema: JsonSchema): ChatMessage {
  return {
    role: 'system',
    content: `Reply with one JSON value and nothing else. It must match this JSON Schema:\n${JSON.stringify(schema)}`,
  };
}

export function askForRepair(reply: string, problem: string): ChatMessage[] {
  return [
    { role: 'assistant', content: reply },
    {
      role: 'user',
      content: `That reply cannot be used:\n${problem}\n\nSend the corrected JSON and nothing else.`,
    },
  ];
}
