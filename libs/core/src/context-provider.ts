import type { Observable } from 'rxjs';
import type { Caller } from './capability.js';

export interface ContextScope {
  files: string[];
  directories: string[];
  /** Epoch milliseconds. */
  timeRange: { start?: number; end?: number };
  /** What the context is wanted for, so that the most relevant comes first. */
  query?: string;
}

export interface ContextRequest {
  caller: Caller;
  scope: ContextScope;
  /** Aborts at the provider's deadline. */
  signal: AbortSignal;
  /** The permissions that the caller holds, for a provider with `extraPermissions`. */
  permissions?: string[];
  /** What updates have put over this provider's items, for counts that should agree. No value means removed. */
  overlay?: { path: ContextItem['path']; value?: unknown }[];
}

/** One way to show an item. It is called only if there may be room for it. */
export type Rendering = () => unknown;

/** The smallest piece of a context that is kept, shortened or left out as a whole. */
export interface ContextItem {
  /**
   * Its place in the provider's part, such as `['files', 'src/main.js']`. A number orders it in a list, where gaps
   * are closed. An item may lie inside another, such as an empty list that is there even with no entries.
   */
  path: (string | number)[];
  /** The fullest first, such as a file's body and then its outline. Each gives JSON, or a promise of it. */
  renderings: Rendering[];
  /** Asked for by name, and so given room before anything else. */
  named?: boolean;
}

export interface ContextUpdate {
  operation: 'add' | 'update' | 'remove';
  /** Within the provider's part: `/files/src/main.js` of `/code/files/src/main.js`. */
  path: string;
  value?: unknown;
}

export type ContextEvent = 'file-created' | 'file-changed' | 'file-deleted' | 'message-added';

export interface ContextChange {
  event: ContextEvent;
  /** A file's path, or a message's id. */
  path: string;
}

/** A source of one type of context. Its name is that type, and its key in a context. */
export interface ContextProvider {
  name: string;
  version: string;
  capabilities: {
    /** For admins, and for the users to whom it is granted. */
    restricted: boolean;
    ttlSeconds: number;
    events?: ContextEvent[];
    /** Restricted permissions for a part of this type, which the provider looks for in the request. */
    extraPermissions?: string[];
    /** For a call with all its retries. */
    deadlineMs?: number;
  };
  /** Runs once, before its first use. */
  initialize?(): Promise<void>;
  /**
   * The most wanted first. An `AppError` that blames the request fails the whole request. Any other failure is
   * named in the metadata, after retries unless it is `not_configured`.
   */
  getContext(request: ContextRequest): Promise<ContextItem[]>;
  /**
   * Checks an update, and gives the item as it is to be shown. It stores nothing: the context keeps the update.
   * The item's path may end in `'-'`, the end of a list, or in a position in the list as it was last shown.
   */
  updateContext?(update: ContextUpdate, request: ContextRequest): Promise<ContextItem>;
  /** Runs at shutdown, if the provider was used. */
  cleanup?(): Promise<void>;
  /** A cheap token that changes whenever the context would. Without it, nothing of this provider is cached. */
  revision?(request: ContextRequest): Promise<string>;
  changes?(caller: Caller): Observable<ContextChange>;
}
