import { clip, type FormField } from '@app/core';
import { fieldsOf } from '@app/elicitation';
import { getDisplayName, type Tool } from '@modelcontextprotocol/client';
import { z } from 'zod';
import type { ServerTool } from '../servers.contract.js';

const labelSchema = z.object({ title: z.string().optional(), description: z.string().optional() }).catch({});
const nullableSchema = z.object({ anyOf: z.tuple([z.looseObject({}), z.object({ type: z.literal('null') })]) });

export function toolView(tool: Tool): ServerTool {
  const { name, description = '', inputSchema } = tool;
  const view: ServerTool = {
    name,
    title: clip(getDisplayName(tool), 200),
    description: clip(description, 2_000),
    input_schema: inputSchema,
    fields: [],
    json_fields: [],
  };
  for (const [argument, property] of Object.entries(inputSchema.properties ?? {})) {
    const required = inputSchema.required?.includes(argument) ?? false;
    const field = formField(argument, property);
    if (field) view.fields.push({ ...field, required });
    else view.json_fields.push({ name: argument, title: argument, ...labelSchema.parse(property), required });
  }
  return view;
}

function formField(name: string, property: unknown): FormField | undefined {
  try {
    return fieldsOf({ properties: { [name]: withoutNull(property) } })[0];
  } catch {
    return undefined;
  }
}

/** Python's servers write an optional argument as "this or null", with null as its default. */
function withoutNull(property: unknown): object {
  const { anyOf, default: fallback, ...rest } = property as Record<string, unknown>;
  return { ...nullableSchema.safeParse({ anyOf }).data?.anyOf[0], ...rest, default: fallback ?? undefined };
}
