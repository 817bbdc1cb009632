import type { ContextResult } from '../context.contract.js';

/** The project's files in a context, by path. */
export function filesIn(context: ContextResult['context']): Map<string, object> {
  const code = context?.code as { files?: Record<string, object> } | undefined;
  return new Map(Object.entries(code?.files ?? {}));
}
