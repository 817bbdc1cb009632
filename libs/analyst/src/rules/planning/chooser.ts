import type { Language, Phrase } from '@app/core';
import type { CatalogColumn } from '../../catalog.js';
import { escapeMarkdown } from '../../markdown.js';
import { listed } from '../../wording.js';
import { Refusal, type Setting } from '../plan.js';
import type { Token } from '../reading/tokens.js';
import { reasons } from '../reasons.js';

const MOST_OPTIONS = 50;
const TITLES = {
  table: { en: 'Table', zh: '数据表' },
  column: { en: 'Column', zh: '列' },
  value: { en: 'Value', zh: '取值' },
  year: { en: 'Year', zh: '年份' },
} satisfies Record<string, Phrase>;

export interface Option<Item> {
  item: Item;
  value: string;
  label?: string;
}

/** Asks the user wherever a question leaves a choice. */
export class Chooser {
  readonly language: Language;

  constructor(private readonly setting: Setting) {
    this.language = setting.language;
  }

  /** `message` is plain text. The same choice is the same form, and so is asked only once. */
  async choose<Item>(name: keyof typeof TITLES, message: Phrase, options: Option<Item>[]): Promise<Item> {
    if (options.length === 1) return options[0]!.item;
    const { language } = this;
    const shown = options.slice(0, MOST_OPTIONS).map(({ value, label = value }) => ({ value, label }));
    const reply = await this.setting.ask(name, {
      kind: 'question',
      message: message[language],
      fields: [{ name, type: 'string', title: TITLES[name][language], required: true, options: shown }],
    });
    const chosen = reply.action === 'accept' && options.find(({ value }) => value === reply.values[name]);
    if (chosen) return chosen.item;
    const labels = shown.map(({ label }) => escapeMarkdown(label));
    throw new Refusal(reasons.notChosen(escapeMarkdown(message[language]), listed(labels, language)));
  }

  column(message: Phrase, columns: CatalogColumn[]): Promise<CatalogColumn> {
    return this.choose(
      'column',
      message,
      columns.map((item) => ({ item, value: item.name })),
    );
  }

  async columnOf({ text, columns }: Token): Promise<CatalogColumn> {
    if (!columns) throw new Refusal(reasons.unknownShape());
    const exact = columns.filter(({ name }) => name.normalize('NFKC') === text);
    const message = { en: `Which column do you mean by “${text}”?`, zh: `“${text}”指的是哪一列？` };
    return this.column(message, exact.length > 0 ? exact : columns);
  }
}
