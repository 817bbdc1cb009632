import type { Caller, ContextRequest, ContextScope } from '@app/core';
import { entriesFor, type Overlay } from './overlay.js';

/** What a context was asked to hold, with every default filled in. */
export interface Wanted {
  types: string[];
  scope: ContextScope;
  maxTokens: number;
}

/** All that a context depends on, apart from the providers' data. */
export interface Order extends Wanted {
  caller: Caller;
  permissions: string[];
  overlay: Overlay | null;
}

export function requestFor(type: string, order: Order, signal: AbortSignal): ContextRequest {
  const { caller, scope, permissions } = order;
  const entries = entriesFor(type, order.overlay?.entries ?? []);
  const overlay = entries.map(({ keys, forms }) => ({ path: keys, value: forms[0] }));
  return { caller, scope, permissions, overlay, signal };
}
