import type { KeyboardEvent } from 'react';

// Safari ends a composition before it reports the Enter that ended it, and gives that key this code.
const INPUT_METHOD_KEY = 229;

/** The Enter that sends: with Shift it breaks the line, and in an input method it picks a word. */
export function isPlainEnter(event: KeyboardEvent): boolean {
  const isComposing = event.nativeEvent.isComposing || event.keyCode === INPUT_METHOD_KEY;
  return event.key === 'Enter' && !event.shiftKey && !isComposing;
}
