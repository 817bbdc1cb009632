import type { Span } from './span.js';

const LEFT_OUT = [
  // It lets a comment in a file switch the other rules off.
  'filter-comments',
  // These take a whole file or address, and `shapes.ts` takes just the secret from it.
  'gcp',
  'basicauth',
  'database-connection-string',
].map((name) => `@secretlint/secretlint-rule-${name}`);

interface Report {
  message: Record<string, unknown> | undefined;
  range: Span;
}

/**
 * Secretlint's recommended rules, called without its runner. That one keeps a profile of every run for the life of
 * the process, and searches it on each new one.
 */
export async function loadSecretlint(): Promise<(text: string) => Span[]> {
  const { rules } = await import('@secretlint/secretlint-rule-preset-recommend');
  const reports: Report[] = [];
  const context = {
    createTranslator: () => (_id: string, found: Report['message']) => found,
    report: (report: Report) => reports.push(report),
  };
  const scanners = rules
    .filter(({ meta }) => !LEFT_OUT.includes(meta.id))
    .map((rule) => rule.create(context as never, { enableIDScanRule: true }));

  return (content) => {
    for (const scanner of scanners) void scanner.file?.({ content, filePath: 'text' } as never);
    return reports.splice(0).map((report) => spanOf(report, content));
  };
}

/** Some rules give a range that has the secret's length but starts at its name. */
function spanOf({ message = {}, range: [from, to] }: Report, text: string): Span {
  const secret = Object.values(message).find(
    (value): value is string => typeof value === 'string' && value.length === to - from,
  );
  const start = secret ? Math.max(from, text.indexOf(secret, from)) : from;
  return [start, start + to - from];
}
