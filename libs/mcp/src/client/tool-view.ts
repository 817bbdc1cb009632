import { clip, type FormField } from '@app/core';
import { formFieldSchema } from '@app/core/form.contract.js';
import { fieldsOf } from '@app/elicitation';
import { getDisplayName, type Tool } from '@modelcontextprotocol/client';
import { z } from 'zod';
import type { ServerTool } from '../servers.contract.js';

type Keywords = Record<string, unknown>;

const labelSchema = z.object({ title: z.string().optional(), description: z.string().optional() }).catch({});
const nullableSchema = z.object({
  anyOf: z.tuple([z.looseObject({}), z.object({ type: z.literal('null') })]),
});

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
    const field = formField(argument, property, inputSchema.$defs);
    if (field) view.fields.push({ ...field, required });
    else view.json_fields.push({ name: argument, title: argument, ...labelSchema.parse(property), required });
  }
  return view;
}

function formField(name: string, property: unknown, definitions: unknown): FormField | undefined {
  try {
    const { format, ...plain } = resolved(withoutNull(property), definitions);
    // A format that forms lack, such as `uuid`, is left for the server to check.
    const known = formFieldSchema.shape.format.safeParse(format).data;
    return fieldsOf({ properties: { [name]: { ...plain, format: known } } })[0];
  } catch {
    return undefined;
  }
}

/** Python's servers keep the choices of an enum under `$defs`. */
function resolved({ $ref, ...rest }: Keywords, definitions: unknown): Keywords {
  if (typeof $ref !== 'string') return rest;
  const definition = (definitions as Record<string, Keywords> | undefined)?.[$ref.replace('#/$defs/', '')];
  // Its title names the type, and would stand above every argument of that type.
  return { ...definition, title: undefined, ...rest };
}

/** Python's servers write an optional argument as "this or null", with null as its default. */
function withoutNull(property: unknown): Keywords {
  const { anyOf, default: fallback, ...rest } = property as Keywords;
  return { ...nullableSchema.safeParse({ anyOf }).data?.anyOf[0], ...rest, default: fallback ?? undefined };
}
