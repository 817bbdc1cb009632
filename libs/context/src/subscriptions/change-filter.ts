import type { ContextChange } from '@app/core';
import type { Filters } from './subscriptions.contract.js';

/** An empty list filters nothing, and patterns hold only for files. One that starts with `!` excludes. */
export async function changeFilter({
  filePatterns,
  events,
}: Filters): Promise<(change: ContextChange) => boolean> {
  const { default: picomatch } = await import('picomatch');
  const patterns = filePatterns ?? [];
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!')).map(toGlob);
  const ignore = patterns
    .filter((pattern) => pattern.startsWith('!'))
    .map((pattern) => toGlob(pattern.slice(1)));
  const matches = picomatch(wanted.length > 0 ? wanted : '**', { dot: true, nonegate: true, ignore });

  return ({ event, path }) =>
    (!events?.length || events.includes(event)) && (!event.startsWith('file-') || matches(path));
}

/** A bare name holds in any folder, a folder stands for all in it, and parentheses are no regular expression. */
function toGlob(pattern: string): string {
  const glob = pattern.replace(/\\/g, '/').replace(/[()|+]/g, '\\$&');
  if (glob.endsWith('/')) return `${glob}**`;
  return glob.includes('/') ? glob : `**/${glob}`;
}
