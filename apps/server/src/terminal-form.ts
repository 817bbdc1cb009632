import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import type { Form, FormField, FormInput } from '@app/core';
import { printable } from './terminal.js';

/** Asks each field by number. An empty line takes the default or else declines, and the end of input cancels. */
export async function askAtTerminal(form: Form, input: Readable, output: Writable): Promise<FormInput> {
  const reader = createInterface({ input });
  const lines = reader[Symbol.asyncIterator]();
  const values: Record<string, unknown> = {};
  output.write(`${printable(form.message)}\n`);
  try {
    for (const field of form.fields) {
      output.write(printable(listed(field)));
      let value: unknown;
      while (value === undefined) {
        output.write(`1-${field.options?.length}> `);
        const line = await lines.next();
        if (line.done) return { form_id: form.id, action: 'cancel' };
        const typed = line.value.trim();
        if (typed === '' && field.default === undefined) return { form_id: form.id, action: 'decline' };
        value = typed === '' ? field.default : field.options?.[Number(typed) - 1]?.value;
      }
      values[field.name] = value;
    }
    return { form_id: form.id, action: 'accept', values };
  } finally {
    reader.close();
  }
}

function listed({ title, options = [] }: FormField): string {
  return [title, ...options.map(({ label }, at) => `  ${at + 1}. ${label}`), ''].join('\n');
}
