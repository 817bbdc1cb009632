import { type KnowledgeEntry, KnowledgeRegistry, type KnowledgeSource, type Viewer } from '@app/core';
import { Injectable } from '@nestjs/common';
import { Memories } from './memories.service.js';

/** Leaves out the summaries of earlier analyses, whose numbers may be out of date. */
@Injectable()
export class ProjectKnowledge implements KnowledgeSource {
  readonly name = 'project memory';

  constructor(
    registry: KnowledgeRegistry,
    private readonly memories: Memories,
  ) {
    registry.register(this);
  }

  async list(viewer: Viewer): Promise<KnowledgeEntry[]> {
    const entries = await this.memories.list(viewer, 'project');
    return entries.map(({ id, content, tags }) => ({ id, content, tags }));
  }
}
