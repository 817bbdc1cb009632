import { redact } from '@app/journal';

/** A server may quote the headers that it was sent, with or without a scheme such as `Bearer`. */
export function withoutSecrets<Value>(value: Value, headers: Record<string, string>): Value {
  const secrets = Object.values(headers)
    .map((header) => header.trim().replace(/^(Bearer|Basic|Token) +/i, ''))
    .sort((a, b) => b.length - a.length);

  function clean(part: unknown): unknown {
    if (typeof part === 'string') return redact(part, secrets);
    if (Array.isArray(part)) return part.map(clean);
    if (typeof part !== 'object' || part === null) return part;
    return Object.fromEntries(Object.entries(part).map((entry) => entry.map(clean) as [string, unknown]));
  }
  return clean(value) as Value;
}
