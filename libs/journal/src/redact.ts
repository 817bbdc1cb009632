export const HIDDEN = '[redacted]';

// Keys that a user may paste into a question: Atrium's own tokens, provider keys and bearer tokens.
const KEY_SHAPES = /\b(?:atrium_[\w-]{40,}|sk-[\w-]{20,}|Bearer [\w.~+/-]{20,}=*)/g;

// A placeholder such as "none" or "EMPTY" is no secret, and hiding it would garble ordinary text.
export const isSecret = ({ length }: string): boolean => length >= 6;

export function redact(text: string, secrets: readonly string[]): string {
  return secrets
    .filter(isSecret)
    .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text)
    .replace(KEY_SHAPES, HIDDEN);
}
