import type { z } from 'zod';
import type { Catalog } from '../catalog.js';
import type { Workbench } from '../workbench.js';

/** A ready-made piece of analysis, for the model, the rules and REST alike. */
export interface Tool<Input = unknown> {
  name: string;
  /** For the model, with an example of the input. */
  description: string;
  /** A question that holds one of these, in any case, goes to the tool before the model starts. */
  keywords: string[];
  input: z.ZodType<Input>;
  /** What such a question most likely wants. Undefined when the tables offer nothing suitable. */
  guess(question: string, catalog: Catalog): Input | undefined;
  /**
   * Computes through the bench, so that each result can be checked, traced, downloaded and repeated.
   * Returns Markdown that says what was computed over which rows. Unsuitable input is a `bad_input` error.
   */
  execute(input: Input, bench: Workbench): Promise<string>;
}
