import type { AgentStep } from '../analyst.contract.js';

/** The blocks of an analysis that ran to their end. A failed one leaves nothing behind, so these repeat it. */
export function pythonBlocks(steps: AgentStep[]): string[] {
  return steps.flatMap(({ language, failed, code }) =>
    language === 'python' && !failed && code ? [code] : [],
  );
}
