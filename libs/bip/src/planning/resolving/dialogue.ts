import { clip, type FormField, type Phrase, type TaskContext } from '@app/core';
import type { Option } from '../../nova/portal.js';
import { listed, Unresolved } from '../refusals.js';

export const MAX_OPTIONS = 25;

/** Asks the user what only they know. With no task there is nobody to ask, and the question is the error. */
export class Dialogue {
  constructor(
    private readonly task?: Pick<TaskContext, 'ask' | 'language'>,
    /** By question, so that a follow-up does not ask it again. */
    readonly choices: Record<string, string> = {},
  ) {}

  async which<Picked extends Option>(words: string, options: Picked[]): Promise<Picked> {
    const labels = listed(options.map(({ label }) => label));
    const several = new Unresolved({
      en: `"${words}" could be any of ${options.length}: ${labels}. Say which one you mean.`,
      zh: `“${words}”有 ${options.length} 个可能：${labels}。请说明是哪一个。`,
    });
    const key = `which:${clip(words.toLowerCase(), 60)}`;
    const earlier = options.find(({ value }) => value === this.choices[key]);
    if (earlier) return earlier;
    if (options.length > MAX_OPTIONS) throw several;

    const message = { en: `Which one do you mean by "${words}"?`, zh: `“${words}”指的是哪一个？` };
    const value = await this.pick(key, message, options);
    const picked = options.find((option) => option.value === value);
    if (!picked) throw several;
    this.choices[key] = picked.value;
    return picked;
  }

  say(phrase: Phrase): string {
    return phrase[this.task?.language ?? 'en'];
  }

  pick(key: string, message: Phrase, options: Option[]): Promise<string | undefined> {
    const field = { name: 'choice', options: options.map(({ value, label }) => ({ value, label })) };
    return this.ask(key, message, { en: 'Your choice', zh: '请选择' }, field);
  }

  /** Undefined when the user gives no answer. */
  async ask(
    key: string,
    message: Phrase,
    title: Phrase,
    field: Pick<FormField, 'name' | 'options' | 'max_length'>,
  ): Promise<string | undefined> {
    if (!this.task) return undefined;
    const reply = await this.task.ask(key, {
      kind: 'question',
      message: this.say(message),
      fields: [{ ...field, type: 'string', title: this.say(title), required: true }],
    });
    return reply.action === 'accept' ? String(reply.values[field.name]).trim() : undefined;
  }
}
