import type { KeyboardEvent } from 'react';
import { isPlainEnter } from './is-plain-enter.js';

/** Through the button, as in an input, so that nothing is sent while it is disabled. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (!isPlainEnter(event)) return;
  event.preventDefault();
  event.currentTarget.form?.querySelector<HTMLElement>('[type=submit]')?.click();
}
