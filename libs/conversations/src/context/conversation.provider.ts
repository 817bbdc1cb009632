import {
  type Caller,
  type ContextChange,
  type ContextItem,
  type ContextProvider,
  ContextProviderRegistry,
  type ContextRequest,
  type ContextUpdate,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import { concatMap, filter, mergeAll, type Observable } from 'rxjs';
import { Conversations } from '../conversations.service.js';
import { Arrivals } from './arrivals.service.js';
import { type ContextMessage, updatedItem } from './context-message.js';
import { HistoryStore, type Opening, OPENING_LENGTH, type Selection } from './history.store.js';
import { intentsOf } from './intents.js';
import { shortened, summaryOf } from './summary.js';

/** How many questions each rendering of the summary holds. */
const SUMMED_UP = [8, 3, 1];

@Injectable()
export class ConversationProvider implements ContextProvider {
  readonly name = 'conversation';
  readonly version = '1.0.0';
  readonly capabilities: ContextProvider['capabilities'] = {
    restricted: false,
    ttlSeconds: 1800,
    events: ['message-added'],
  };

  constructor(
    registry: ContextProviderRegistry,
    private readonly conversations: Conversations,
    private readonly history: HistoryStore,
    private readonly arrivals: Arrivals,
  ) {
    registry.register(this);
  }

  async revision(request: ContextRequest): Promise<string> {
    return this.history.tally(await this.selectionFor(request));
  }

  async getContext(request: ContextRequest): Promise<ContextItem[]> {
    const openings = await this.history.openings(await this.selectionFor(request));
    const messages = withOverlay(openings, request.overlay ?? []);
    const questions = messages.filter(({ role }) => role === 'user');
    const statistics = {
      totalMessages: messages.length,
      userMessages: questions.length,
      assistantMessages: messages.filter(({ role }) => role === 'assistant').length,
    };
    const [latest, ...earlier] = openings.map((opening) => this.itemOf(opening)).reverse();
    return [
      { path: ['messages'], named: true, renderings: [() => []] },
      { path: ['statistics'], renderings: [() => statistics] },
      ...(latest ? [latest] : []),
      { path: ['intents'], renderings: [() => intentsOf(questions.map(({ content }) => content))] },
      { path: ['summary'], renderings: SUMMED_UP.map((count) => () => summaryOf(messages, count)) },
      ...earlier,
    ];
  }

  updateContext(update: ContextUpdate): Promise<ContextItem> {
    return Promise.resolve(update).then(updatedItem);
  }

  changes(caller: Caller): Observable<ContextChange> {
    return this.arrivals.all.pipe(
      filter(({ ownerId }) => ownerId === caller.userId),
      concatMap(async ({ id, sessionId }): Promise<ContextChange[]> => {
        const hidden = await this.conversations.hiddenFrom(caller);
        return hidden.has(sessionId) ? [] : [{ event: 'message-added', path: String(id) }];
      }),
      mergeAll(),
    );
  }

  private async selectionFor({ caller, scope: { timeRange } }: ContextRequest): Promise<Selection> {
    return { ownerId: caller.userId, hiddenSessions: await this.conversations.hiddenFrom(caller), timeRange };
  }

  private itemOf(opening: Opening): ContextItem {
    const path = ['messages', opening.id];
    if (opening.content.length < OPENING_LENGTH) return { path, renderings: [() => messageOf(opening)] };
    const whole = async (): Promise<ContextMessage> => ({
      ...messageOf(opening),
      content: await this.history.contentOf(opening.id),
    });
    return { path, renderings: [whole, () => ({ ...messageOf(opening), truncated: true })] };
  }
}

function messageOf({ createdAt, content, ...message }: Opening): ContextMessage {
  const timestamp = new Date(createdAt).toISOString();
  return { ...message, content: shortened(content, OPENING_LENGTH - 1), timestamp };
}

/** The counts, intents and summary are of the messages as the context's updates left them. */
function withOverlay(openings: Opening[], overlay: NonNullable<ContextRequest['overlay']>): ContextMessage[] {
  const messages = new Map(openings.map((opening) => [opening.id, messageOf(opening)]));
  for (const { path, value } of overlay.filter((entry) => entry.path[0] === 'messages')) {
    if (value) messages.set(Number(path[1]), value as ContextMessage);
    else messages.delete(Number(path[1]));
  }
  return [...messages].sort(([a], [b]) => a - b).map(([, message]) => message);
}
