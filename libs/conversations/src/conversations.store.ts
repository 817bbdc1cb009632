import { Database, deleteBatch, WakeUps } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { Observable } from 'rxjs';
import { type FindOptionsWhere, In, IsNull, LessThan } from 'typeorm';
import { Message, Session } from './conversations.entity.js';

const A_MESSAGE_ADDED = 'message-added';

@Injectable()
export class ConversationsStore {
  constructor(
    private readonly database: Database,
    private readonly wakeUps: WakeUps,
  ) {}

  /** Only a wake-up: the messages are read from the table. */
  get messageAdded(): Observable<unknown> {
    return this.wakeUps.on(A_MESSAGE_ADDED);
  }

  addSession(session: Omit<Session, 'id'>): Promise<Session> {
    return this.database.run((db) => db.save(Session, session));
  }

  findSession(ownerId: number, id: number): Promise<Session | null> {
    return this.database.run((db) => db.findOneBy(Session, { id, ownerId, deletedAt: IsNull() }));
  }

  listEvenIfDeleted(ownerId: number): Promise<Session[]> {
    return this.database.run((db) => db.findBy(Session, { ownerId }));
  }

  listSessions(ownerId: number): Promise<Session[]> {
    return this.database.run((db) =>
      db.find(Session, { where: { ownerId, deletedAt: IsNull() }, order: { updatedAt: 'DESC', id: 'DESC' } }),
    );
  }

  async updateSession(id: number, change: Partial<Session>): Promise<void> {
    await this.database.run((db) => db.update(Session, { id }, change));
  }

  nextToPurge(deletedBefore: number): Promise<Session | null> {
    const where = { deletedAt: LessThan(deletedBefore), purgedAt: IsNull() };
    return this.database.run((db) => db.findOneBy(Session, where));
  }

  removeSomeMessages(sessionId: number): Promise<number> {
    return this.database.transaction((db) => deleteBatch(db, Message, { sessionId }));
  }

  async addMessage(message: Omit<Message, 'id'>): Promise<void> {
    await this.database.run((db) => db.insert(Message, message));
    this.wakeUps.send(A_MESSAGE_ADDED);
  }

  listMessages(sessionId: number): Promise<Message[]> {
    return this.database.run((db) => db.find(Message, { where: { sessionId }, order: { id: 'ASC' } }));
  }

  /** In each of the owner's sessions, the first message that has all the words. */
  firstMentions(ownerId: number, words: string[]): Promise<Pick<Message, 'sessionId' | 'content'>[]> {
    return this.database.run((db) => {
      const firstIds = db
        .createQueryBuilder(Message, 'said')
        .select('MIN(said.id)')
        .innerJoin(Session, 'session', 'session.id = said.sessionId')
        .where('session.ownerId = :ownerId AND session.deletedAt IS NULL', { ownerId })
        .groupBy('said.sessionId');
      for (const [index, word] of words.entries())
        firstIds.andWhere(`LOWER(said.content) LIKE LOWER(:word${index}) ESCAPE '!'`, {
          [`word${index}`]: `%${word.replace(/[!%_]/g, '!$&')}%`,
        });
      return db
        .createQueryBuilder(Message, 'message')
        .select(['message.id', 'message.sessionId', 'message.content'])
        .where(`message.id IN (${firstIds.getQuery()})`, firstIds.getParameters())
        .getMany();
    });
  }

  messagesOfTask(taskId: string): Promise<Message[]> {
    return this.database.run((db) => db.find(Message, { where: { taskId }, order: { id: 'ASC' } }));
  }

  /** The last `count` questions that were asked before this task's, with their answers. */
  async exchangesBefore(taskId: string, count: number): Promise<Message[]> {
    const { id, sessionId } = await this.database.run((db) =>
      db.findOneByOrFail(Message, { taskId, role: 'user' }),
    );
    return this.exchanges({ sessionId, id: LessThan(id) }, count);
  }

  latestExchanges(sessionIds: number[], count: number): Promise<Message[]> {
    return this.exchanges({ sessionId: In(sessionIds) }, count);
  }

  private exchanges(where: FindOptionsWhere<Message>, count: number): Promise<Message[]> {
    return this.database.run(async (db) => {
      const questions = await db.find(Message, {
        where: { ...where, role: 'user' },
        order: { id: 'DESC' },
        take: count,
      });
      if (questions.length === 0) return [];
      return db.find(Message, {
        where: { taskId: In(questions.map((one) => one.taskId)) },
        order: { id: 'ASC' },
      });
    });
  }
}
