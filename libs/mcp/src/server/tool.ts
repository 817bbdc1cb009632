import type { Capability } from '@app/core';
import { z } from 'zod';
import type { McpCaller } from './exchange.js';
import type { Reply } from './tool-results.js';

type Described = Pick<Capability, 'name' | 'description' | 'input' | 'effect' | 'reachesOutside'> & {
  /** With what the transport adds. Only a listing needs it, so a call does not build it. */
  replySchema: () => z.ZodType;
};

export interface DirectTool extends Described {
  call(input: unknown, caller: McpCaller): Promise<Reply>;
}

export interface TaskTool extends Described {
  /** Starts a task or takes one up, and returns its id. */
  enter(input: unknown, caller: McpCaller): Promise<string>;
  /** Cancelling the call then leaves the task alone. */
  onlyWatches?: boolean;
}

export type Tool = DirectTool | TaskTool;

export type ToolListing = {
  name: string;
  description: string;
  inputSchema: { type: 'object' };
  outputSchema: { type: 'object' };
  annotations: Record<`${'readOnly' | 'destructive' | 'idempotent' | 'openWorld'}Hint`, boolean>;
};

export function listingOf({
  name,
  description,
  input,
  replySchema,
  effect,
  reachesOutside,
}: Tool): ToolListing {
  return {
    name,
    description,
    inputSchema: objectSchemaOf(input, 'input'),
    outputSchema: objectSchemaOf(replySchema(), 'output'),
    annotations: {
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'overwrites',
      idempotentHint: effect === 'reads',
      openWorldHint: reachesOutside ?? false,
    },
  };
}

// The names of the REST API would turn into `$ref`s, which many clients cannot pass on to their model.
const descriptionsOnly = Object.assign(z.registry<{ description?: string }>(), {
  get: ({ description }: z.ZodType) => (description ? { description } : undefined),
});

function objectSchemaOf(schema: z.ZodType, io: 'input' | 'output'): { type: 'object' } {
  const json = z.toJSONSchema(schema, { io, metadata: descriptionsOnly, unrepresentable: 'any' });
  return { ...json, type: 'object' };
}
