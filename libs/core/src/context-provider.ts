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
  signal: AbortSignal;
}

/** One way to show an item. It is called only if there may be room for it. */
export type Rendering = () => unknown;

/** The smallest piece of a context that is kept, shortened or left out as a whole. */
export interface ContextItem {
  /** Its place in the provider's part, such as `['files', 'src/main.js']`. A number is a place in a list. */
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
    events: ContextEvent[];
  };
  /** Runs before its first use. */
  initialize(): Promise<void>;
  /** The most wanted first. */
  getContext(request: ContextRequest): Promise<ContextItem[]>;
  /** Checks an update, and gives the item as it is to be shown. It stores nothing: the context keeps the update. */
  updateContext(update: ContextUpdate, request: ContextRequest): Promise<ContextItem>;
  cleanup(): Promise<void>;
  /** A cheap token that changes whenever the context would. Without it, nothing of this provider is cached. */
  revision?(request: ContextRequest): Promise<string>;
  changes?(caller: Caller): Observable<ContextChange>;
}
