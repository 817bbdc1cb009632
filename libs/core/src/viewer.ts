import type { Caller } from './capability.js';

/** All that decides what someone may read. */
export type Viewer = Pick<Caller, 'userId' | 'withholdInternal'>;

export function maySee({ withholdInternal }: Viewer, internalOnly: boolean): boolean {
  return !(withholdInternal && internalOnly);
}
