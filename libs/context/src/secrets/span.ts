/** From where to where a secret stands in a text. */
export type Span = [start: number, end: number];

/** Where the group named `secret` stands in each match of a pattern that has the flags `d` and `g`. */
export function secretSpans(
  text: string,
  pattern: RegExp,
  isSecret: (value: string, match: RegExpExecArray) => boolean = () => true,
): Span[] {
  const spans: Span[] = [];
  // `matchAll` would copy the pattern, which costs more than a short text's whole search.
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const value = match.groups?.secret;
    if (value && isSecret(value, match)) spans.push(match.indices!.groups!.secret!);
  }
  return spans;
}
