import { HIDDEN } from '@app/journal';
import { assignedSecrets } from './assignments.js';
import { loadSecretlint } from './secretlint.js';
import { shapedSecrets } from './shapes.js';
import type { Span } from './span.js';

let secretlint: Promise<(text: string) => Span[]> | undefined;

/**
 * Puts a mark in the place of each secret, and keeps the line numbers. Give it a text whole, before any cut: half a
 * secret is not recognised. `path` is the file that the text is from.
 */
export async function withoutSecrets(text: string, path = ''): Promise<string> {
  const knownSecrets = await (secretlint ??= loadSecretlint());
  const spans = [...knownSecrets(text), ...shapedSecrets(text), ...assignedSecrets(text, path)];

  let [clean, done] = ['', 0];
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (end <= done) continue;
    if (start >= done) clean += text.slice(done, start) + HIDDEN;
    clean += text.slice(Math.max(start, done), end).replace(/[^\n]+/g, '');
    done = end;
  }
  return clean + text.slice(done);
}
