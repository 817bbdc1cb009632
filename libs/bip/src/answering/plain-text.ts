import { escapeMarkdown } from '@app/figures';

/** What Markdown would turn into a link by itself, whatever is escaped. */
const ADDRESS = /((?:https?:\/\/|www\.|(?<![\w.+-])[\w.+-]+@)[^\s`|\\]*[^\s`|\\.,;:!?)，。；])/i;

/** A text of the portal's or the model's, on one line and with no markup, link or image of its own. */
export function plain(text: string): string {
  return text
    .split(ADDRESS)
    .map((part, at) => (at % 2 ? `\`${part}\`` : escapeMarkdown(part)))
    .join('');
}
