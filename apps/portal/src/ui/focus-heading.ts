/** Puts the keyboard at the top of the page's content, and has a screen reader say which page it is. */
export function focusHeading(): void {
  document.querySelector<HTMLElement>('main h1')?.focus();
}
