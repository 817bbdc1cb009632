import type { ChatMessage, Usage } from './model-request.js';
import type { Reply } from './reply.js';
import { countPromptTokens, countTokens } from './tokens.js';

/** The tokens of all attempts at one call. An attempt that brought neither text nor a count is taken to be free. */
export function spentTokens(messages: ChatMessage[], replies: Reply[]): Usage & { estimated: boolean } {
  const spent = { promptTokens: 0, completionTokens: 0, estimated: false };
  for (const { usage, content, reasoning } of replies) {
    if (!usage && !content && !reasoning) continue;
    spent.promptTokens += usage?.promptTokens ?? countPromptTokens(messages);
    spent.completionTokens += usage?.completionTokens ?? countTokens(reasoning) + countTokens(content);
    spent.estimated ||= !usage;
  }
  return spent;
}
