import type { Observable } from 'rxjs';
import type { Caller, Capability, DirectCapability } from './capability.js';
import type { ContextProvider } from './context-provider.js';
import type { FindingStatus, Phrase } from './core.contract.js';

/** Where features meet: one registers what it offers, and a transport serves what is registered. */
class Registry<Entry extends { name: string }> {
  private readonly byName = new Map<string, Entry>();

  register(entry: Entry): void {
    if (this.byName.has(entry.name)) throw new Error(`${entry.name} is registered twice`);
    this.byName.set(entry.name, entry);
  }

  find(name: string): Entry | undefined {
    return this.byName.get(name);
  }

  all(): Entry[] {
    return [...this.byName.values()];
  }
}

export class CapabilityRegistry extends Registry<Capability | DirectCapability> {
  findTask(name: string): Capability | undefined {
    const capability = this.find(name);
    return capability && 'run' in capability ? capability : undefined;
  }
}

/** A kind of thing that a user owns and a model can read, at `atrium://<name>/<id>`. */
export interface ResourceKind {
  name: string;
  description: string;
  mimeType: string;
  /** Newest first. This and `read` honour `withholdInternal`. */
  list(caller: Caller): Promise<{ id: string; title: string }[]>;
  read(id: string, caller: Caller): Promise<string>;
  /** Emits when the thing has changed. It throws if the caller may not know, and is asked again before they are told. */
  changes?(id: string, caller: Caller): Promise<Observable<unknown>>;
}

export class ResourceRegistry extends Registry<ResourceKind> {}

/** A ready request that a user of an MCP client can pick from a menu. */
export interface Prompt {
  name: string;
  description: string;
  arguments: { name: string; description: string; required: boolean }[];
  write(values: Record<string, string | undefined>): string;
}

export class PromptRegistry extends Registry<Prompt> {}

export class ContextProviderRegistry extends Registry<ContextProvider> {}

export interface KnowledgeEntry {
  id: number;
  content: string;
  tags: string[];
}

/** What a user has told an assistant to keep in mind. */
export interface KnowledgeSource {
  name: string;
  /** Short enough to be read at every request. It honours `withholdInternal`. */
  list(caller: Caller): Promise<KnowledgeEntry[]>;
}

export class KnowledgeRegistry extends Registry<KnowledgeSource> {}

export interface Finding {
  status: FindingStatus;
  text: Phrase;
}

/**
 * A part of `atrium doctor` and of the admin's integrations. It changes nothing outside.
 * If it throws, that is its last finding.
 */
export interface Check {
  name: string;
  title: Phrase;
  run(): AsyncIterable<Finding>;
}

export class CheckRegistry extends Registry<Check> {}

/** How many rows one call of a purge should remove, so that other work gets the database in between. */
export const PURGE_BATCH = 100;

/** Clears away one kind of thing that would otherwise only grow. Several replicas may run it at once. */
export interface Purge {
  name: string;
  /**
   * Removes a batch of what is due, and returns how many that was. It is called again until that is none.
   * `cutoff` is the time `PURGE_AFTER_DAYS` ago. What has a lifetime of its own ignores it.
   */
  run(cutoff: number): Promise<number>;
}

export class PurgeRegistry extends Registry<Purge> {}
