import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import type { Form, FormField, FormInput, FormValue } from '@app/core';
import { checkValues } from '@app/elicitation/values.contract.js';
import { headingOf, hintOf, promptOf, valueIn } from './terminal-field.js';
import { printable } from './terminal.js';

const DECLINE = '/decline';
const GO_ON: FormField = { name: 'go_on', type: 'boolean', title: 'Go on?', required: true };

interface Dialogue {
  write: (text: string) => void;
  /** Undefined at the end of the input. */
  read: () => Promise<string | undefined>;
}

type Answer = { action: 'accept'; value: FormValue | undefined } | { action: 'decline' | 'cancel' };

/** Asks field by field. An empty line takes the default, and the end of the input cancels. */
export async function askAtTerminal(form: Form, input: Readable, output: Writable): Promise<FormInput> {
  const reader = createInterface({ input });
  const lines: AsyncIterator<string, undefined> = reader[Symbol.asyncIterator]();
  const dialogue: Dialogue = {
    write: (text) => output.write(printable(text)),
    read: async () => (await lines.next()).value?.trim(),
  };
  try {
    return { form_id: form.id, ...(await askForm(form, dialogue)) };
  } finally {
    reader.close();
  }
}

async function askForm(form: Form, dialogue: Dialogue): Promise<Omit<FormInput, 'form_id'>> {
  const asker = form.server_name && `${form.server_name} is asking:`;
  const help = `(Type ${DECLINE} to decline, or press Ctrl-D to cancel.)\n`;
  dialogue.write([asker, form.message, form.url, help].filter(Boolean).join('\n'));

  const values: [string, FormValue][] = [];
  for (const field of form.fields) {
    const answer = await askField(field, dialogue);
    if (answer.action !== 'accept') return answer;
    if (answer.value !== undefined) values.push([field.name, answer.value]);
  }
  if (form.kind === 'confirm' || form.fields.length === 0) {
    const answer = await askField(GO_ON, dialogue);
    if (answer.action !== 'accept') return answer;
    if (!answer.value) return { action: 'decline' };
  }
  return { action: 'accept', values: Object.fromEntries(values) };
}

async function askField(field: FormField, { write, read }: Dialogue): Promise<Answer> {
  write(`${headingOf(field)}\n`);
  for (;;) {
    write(promptOf(field));
    const typed = await read();
    if (typed === undefined) return { action: 'cancel' };
    if (typed === DECLINE) return { action: 'decline' };

    const value = typed === '' ? undefined : valueIn(field, typed);
    const problem =
      typed !== '' && value === undefined
        ? `Expected ${hintOf(field)}`
        : checkValues([field], { [field.name]: value }).problems.get(field.name)?.en;
    if (!problem) return { action: 'accept', value };
    write(`${field.title}: ${problem}\n`);
  }
}
