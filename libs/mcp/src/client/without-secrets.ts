import { HIDDEN, isSecret, redact } from '@app/journal';
import type { ServerEntry } from './server-list.service.js';

type Address = Pick<ServerEntry, 'url' | 'headers'>;

const CREDENTIAL_NAME = /auth|key|token|secret|pass|cookie|session|credential|sig(nature)?$|jwt|bearer/i;

/** Hides the server's credentials and nothing else: a tenant's name, or a code that looks like a key, may be data. */
export function withoutSecrets<Value>(value: Value, server: Address): Value {
  const secrets = valuesSent(server, (name) => CREDENTIAL_NAME.test(name));

  function clean(part: unknown): unknown {
    if (typeof part === 'string')
      return secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), part);
    if (Array.isArray(part)) return part.map(clean);
    if (typeof part !== 'object' || part === null) return part;
    return Object.fromEntries(Object.entries(part).map((entry) => entry.map(clean) as [string, unknown]));
  }
  return clean(value) as Value;
}

/** An error may quote the whole request and holds no data, so here whatever could be a secret is hidden. */
export function errorWithoutSecrets(text: string, server: Address): string {
  const sent = valuesSent(server, () => true);
  return redact(text, sent);
}

/** Without a scheme such as `Bearer`, and the longest first, since one may hold another. */
function valuesSent({ url, headers }: Address, isWanted: (name: string) => boolean): string[] {
  return [...Object.entries(headers), ...new URL(url).searchParams]
    .filter(([name]) => isWanted(name))
    .map(([, value]) => value.trim().replace(/^(Bearer|Basic|Token) +/i, ''))
    .filter(isSecret)
    .sort((a, b) => b.length - a.length);
}
