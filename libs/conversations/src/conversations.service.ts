import { AppError, clip, maySee, notFound, type Viewer, withheld } from '@app/core';
import { Database } from '@app/database';
import { Files } from '@app/files';
import type { Assistant } from '@app/llm';
import { Tasks } from '@app/tasks';
import { Injectable } from '@nestjs/common';
import type { MessageView, SessionView } from './conversations.contract.js';
import type { Message, Session } from './conversations.entity.js';
import { ConversationsStore } from './conversations.store.js';
import { excerpt } from './excerpt.js';

const TITLE_LENGTH = 60;

type NewMessage = Pick<Message, 'sessionId' | 'taskId' | 'content' | 'metadata'>;

@Injectable()
export class Conversations {
  constructor(
    private readonly database: Database,
    private readonly store: ConversationsStore,
    private readonly files: Files,
    private readonly tasks: Tasks,
  ) {
    tasks.learnSessionMarksFrom((viewer) => this.hiddenFrom(viewer));
  }

  async create(ownerId: number, title = '', assistant: Assistant = 'analyst'): Promise<SessionView> {
    const now = Date.now();
    const session = await this.store.addSession({
      ownerId,
      assistant,
      title,
      fileIds: [],
      usedFileIds: [],
      createdAt: now,
      updatedAt: now,
      deletedAt: null,
      purgedAt: null,
    });
    return sessionView(session, new Set());
  }

  /** The session for a question: a new one, or the one named. No assistant gets to read another's messages. */
  async enter(ownerId: number, assistant: Assistant, id?: number | null): Promise<SessionView> {
    if (typeof id !== 'number') return this.create(ownerId, '', assistant);
    return this.database.transaction(async () => {
      if ((await this.owned(ownerId, id)).assistant !== assistant) {
        if ((await this.store.listMessages(id)).length > 0) throw otherAssistant();
        await this.store.updateSession(id, { assistant });
      }
      return this.get(ownerId, id);
    });
  }

  async list(ownerId: number, assistant?: Assistant): Promise<SessionView[]> {
    const internalFiles = await this.files.internalOnlyIds(ownerId);
    return (await this.store.listSessions(ownerId))
      .filter((session) => !assistant || session.assistant === assistant)
      .map((session) => sessionView(session, internalFiles));
  }

  async search(ownerId: number, query: string, assistant?: Assistant): Promise<SessionView[]> {
    const words = query.split(/\s+/);
    const mentions = await this.store.firstMentions(ownerId, words);
    const said = new Map(mentions.map(({ sessionId, content }) => [sessionId, content]));
    return (await this.list(ownerId, assistant)).flatMap((session) => {
      if (words.every((word) => session.title.toLowerCase().includes(word.toLowerCase()))) return session;
      const content = said.get(session.id);
      return content ? { ...session, excerpt: excerpt(content, words[0]!) } : [];
    });
  }

  /** The session keeps its place in the list, which is by when something was last said. */
  async rename(ownerId: number, id: number, title: string): Promise<SessionView> {
    await this.owned(ownerId, id);
    await this.store.updateSession(id, { title });
    return this.get(ownerId, id);
  }

  async get(ownerId: number, id: number): Promise<SessionView> {
    return sessionView(await this.owned(ownerId, id), await this.files.internalOnlyIds(ownerId));
  }

  /** The ids of the viewer's own sessions, deleted or not, that are withheld as internal-only. */
  async hiddenFrom({ userId, withholdInternal }: Viewer): Promise<Set<number>> {
    const internalFiles = withholdInternal ? await this.files.internalOnlyIds(userId) : new Set<number>();
    const sessions = internalFiles.size > 0 ? await this.store.listEvenIfDeleted(userId) : [];
    return new Set(sessions.filter((session) => isMarked(session, internalFiles)).map(({ id }) => id));
  }

  /** Also stops the session's unfinished questions, whose answers nobody could read. */
  async remove(ownerId: number, id: number): Promise<void> {
    await this.database.transaction(async () => {
      await this.owned(ownerId, id);
      await this.tasks.cancelAllIn(id);
      await this.store.updateSession(id, { deletedAt: Date.now() });
    });
  }

  /** Leaves the session alone if anything but this task was asked in it. */
  async removeIfOnlyOf(taskId: string, id: number): Promise<void> {
    const messages = await this.store.listMessages(id);
    if (messages.every((message) => message.taskId === taskId))
      await this.store.updateSession(id, { deletedAt: Date.now() });
  }

  async messages(ownerId: number, id: number): Promise<MessageView[]> {
    await this.owned(ownerId, id);
    return inReadingOrder(await this.store.listMessages(id));
  }

  async exchangesBefore(taskId: string, count: number): Promise<MessageView[]> {
    return inReadingOrder(await this.store.exchangesBefore(taskId, count));
  }

  /** A task's question, and its answer once there is one. */
  async exchange(viewer: Viewer, assistant: Assistant, taskId: string): Promise<MessageView[]> {
    const messages = await this.store.messagesOfTask(taskId);
    const session = messages[0] && (await this.store.findSession(viewer.userId, messages[0].sessionId));
    if (session?.assistant !== assistant) throw notFound({ en: 'The task', zh: '该任务' });
    const { internal_only } = sessionView(session, await this.files.internalOnlyIds(viewer.userId));
    if (!maySee(viewer, internal_only)) throw withheld();
    return inReadingOrder(messages);
  }

  /** The last `count` questions of all sessions with an assistant, with their answers. */
  async latestExchanges(viewer: Viewer, assistant: Assistant, count: number): Promise<MessageView[]> {
    const sessions = (await this.list(viewer.userId, assistant)).filter(({ internal_only }) =>
      maySee(viewer, internal_only),
    );
    const ids = sessions.slice(0, count).map(({ id }) => id);
    return inReadingOrder(await this.store.latestExchanges(ids, count));
  }

  /** The files whose content may be in the session's messages. */
  async sourcesOf(ownerId: number, id: number): Promise<number[]> {
    return (await this.owned(ownerId, id)).usedFileIds;
  }

  /** For content that reaches the session in another way than by a question's own files. */
  async addSources(ownerId: number, id: number, fileIds: number[]): Promise<void> {
    await this.database.transaction(async () => {
      // This write locks the session's row against a question sent at the same moment.
      await this.store.updateSession(id, { updatedAt: Date.now() });
      const known = await this.sourcesOf(ownerId, id);
      await this.store.updateSession(id, { usedFileIds: [...new Set([...known, ...fileIds])] });
    });
  }

  /** Stores a question, and makes its files the ones that the session remembers. */
  async addQuestion(
    ownerId: number,
    question: Omit<NewMessage, 'metadata'>,
    fileIds: number[],
    details: object = {},
  ): Promise<void> {
    await this.database.transaction(async () => {
      // The message comes first because it locks the session's row against a question sent at the same moment.
      await this.add('user', { ...question, metadata: { file_ids: fileIds, ...details } });
      const { id, title, usedFileIds } = await this.owned(ownerId, question.sessionId);
      await this.store.updateSession(id, {
        title: title || clip(question.content.replace(/\s+/g, ' '), TITLE_LENGTH),
        fileIds,
        usedFileIds: [...new Set([...usedFileIds, ...fileIds])],
      });
    });
  }

  addAnswer(answer: NewMessage): Promise<void> {
    return this.database.transaction(() => this.add('assistant', answer));
  }

  private async add(role: Message['role'], message: NewMessage): Promise<void> {
    const now = Date.now();
    await this.store.updateSession(message.sessionId, { updatedAt: now });
    // A model or a cell can bring a NUL, which PostgreSQL refuses. Its stand-in keeps every offset.
    await this.store.addMessage({
      ...message,
      role,
      content: message.content.replaceAll('\0', '\uFFFD'),
      createdAt: now,
    });
  }

  private async owned(ownerId: number, id: number): Promise<Session> {
    const session = await this.store.findSession(ownerId, id);
    if (!session) throw notFound({ en: 'The session', zh: '该会话' });
    return session;
  }
}

function otherAssistant(): AppError {
  return new AppError('wrong_state', 'OTHER_ASSISTANT', {
    en: 'This session belongs to another assistant. Leave out session_id to start a new one.',
    zh: '该会话属于另一个助手。不传 session_id 即可新建会话。',
  });
}

function isMarked({ usedFileIds }: Session, internalFiles: Set<number>): boolean {
  return usedFileIds.some((id) => internalFiles.has(id));
}

function sessionView(session: Session, internalFiles: Set<number>): SessionView {
  return {
    id: session.id,
    assistant: session.assistant,
    title: session.title,
    file_ids: session.fileIds,
    internal_only: isMarked(session, internalFiles),
    created_at: new Date(session.createdAt).toISOString(),
    updated_at: new Date(session.updatedAt).toISOString(),
  };
}

/** Each answer follows its question, also when the next question was stored before it. */
function inReadingOrder(messages: Message[]): MessageView[] {
  const askedAt = new Map(
    messages.filter(({ role }) => role === 'user').map(({ taskId, id }) => [taskId, id]),
  );
  const place = ({ taskId, id }: Message): number => askedAt.get(taskId) ?? id;
  return messages
    .toSorted((a, b) => place(a) - place(b))
    .map(({ id, taskId, role, content, metadata, createdAt }) => ({
      id,
      task_id: taskId,
      role,
      content,
      metadata: { ...metadata },
      created_at: new Date(createdAt).toISOString(),
    }));
}
