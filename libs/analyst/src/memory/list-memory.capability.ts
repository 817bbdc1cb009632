import { abridged, type Caller, CapabilityRegistry, type Cut, type DirectCapability } from '@app/core';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type MemoryList, memoryListSchema, type MemoryView } from '../memory.contract.js';
import { Memories } from './memories.service.js';

const summariesIn = ({ entries }: MemoryList): MemoryView[] => entries.filter(({ kind }) => kind === 'auto');

/** Project memory has a limit of its own, and always applies. */
const FEWER_SUMMARIES: Cut<MemoryList> = {
  size: (list) => summariesIn(list).length,
  keep: (list, size) => {
    const older = new Set(summariesIn(list).slice(size));
    return { entries: list.entries.filter((entry) => !older.has(entry)) };
  },
  note: (kept, list) => `Only the latest ${kept} of ${summariesIn(list).length} \`auto\` entries are listed.`,
};

@Injectable()
export class ListMemory implements DirectCapability<object, MemoryList> {
  readonly name = 'list_memory';
  readonly description =
    "Lists what Atrium's analyst remembers for the user, the latest first. `project` entries are the user's definitions and conventions, " +
    'such as what counts as revenue: read them before writing your own SQL. `auto` entries sum up earlier analyses. ' +
    'Their numbers may be out of date, so compute them again.';
  readonly input = z.object({});
  readonly output = memoryListSchema;
  readonly effect = 'reads';

  constructor(
    registry: CapabilityRegistry,
    private readonly memories: Memories,
  ) {
    registry.register(this);
  }

  async call(_: object, caller: Caller): Promise<MemoryList> {
    return { entries: await this.memories.list(caller) };
  }

  abridge(list: MemoryList, maxLength: number): MemoryList {
    return abridged(list, maxLength, [FEWER_SUMMARIES]);
  }
}
