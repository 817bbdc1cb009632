import { Conversations } from '@app/conversations';
import { type Caller, clip, parseInput, type ResourceKind, ResourceRegistry } from '@app/core';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { AnalysisRecords } from '../analysis-records.service.js';
import { reportMarkdown } from './report-markdown.js';

const LISTED = 50;
const TITLE_LENGTH = 100;

@Injectable()
export class ReportResources implements ResourceKind {
  readonly name = 'reports';
  readonly description = `An analysis by its task_id: the question, the report, and each result with its code. Those of the latest ${LISTED} questions are listed.`;
  readonly mimeType = 'text/markdown';

  constructor(
    registry: ResourceRegistry,
    private readonly conversations: Conversations,
    private readonly records: AnalysisRecords,
  ) {
    registry.register(this);
  }

  async list(caller: Caller): Promise<{ id: string; title: string }[]> {
    const messages = await this.conversations.latestExchanges(caller, 'analyst', LISTED);
    const answered = new Set(
      messages.filter(({ metadata }) => metadata.answered).map(({ task_id }) => task_id),
    );
    return messages
      .filter(({ role, task_id }) => role === 'user' && answered.has(task_id))
      .map(({ task_id, content }) => ({
        id: task_id,
        title: clip(content.replace(/\s+/g, ' '), TITLE_LENGTH),
      }))
      .reverse();
  }

  async read(id: string, caller: Caller): Promise<string> {
    return reportMarkdown(await this.records.find(caller, parseInput(z.uuid(), id)));
  }
}
