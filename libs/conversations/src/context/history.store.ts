import type { ContextScope } from '@app/core';
import { Database, during, notAmong } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { EntityManager, SelectQueryBuilder } from 'typeorm';
import { Message, Session } from '../conversations.entity.js';

/** In characters. Most questions are shorter, and an answer starts with its finding. */
export const OPENING_LENGTH = 300;

export interface Selection {
  ownerId: number;
  hiddenSessions: Set<number>;
  timeRange: ContextScope['timeRange'];
}

/** A message with no more of its content than the opening. */
export type Opening = Omit<Message, 'metadata'> & Pick<Session, 'assistant'>;

export type Arrival = Pick<Message, 'id' | 'sessionId'> & Pick<Session, 'ownerId'>;

/** Reads messages across sessions. Those of a deleted session are never among them. */
@Injectable()
export class HistoryStore {
  constructor(private readonly database: Database) {}

  /** Messages never change, and a hidden session never comes back, so no two sets of them share a tally. */
  async tally(selection: Selection): Promise<string> {
    const tally = await this.database.run((db) =>
      selected(db, selection)
        .select('COUNT(*)', 'count')
        .addSelect('MAX(message.id)', 'last')
        .getRawOne<object>(),
    );
    return JSON.stringify(tally);
  }

  /** The oldest first. */
  async openings(selection: Selection): Promise<Opening[]> {
    const rows = await this.database.run((db) =>
      selected(db, selection)
        .select('message.id', 'id')
        .addSelect('message.sessionId', 'sessionId')
        .addSelect('message.taskId', 'taskId')
        .addSelect('session.assistant', 'assistant')
        .addSelect('message.role', 'role')
        .addSelect(`SUBSTR(message.content, 1, ${OPENING_LENGTH})`, 'content')
        .addSelect('message.createdAt', 'createdAt')
        .orderBy('message.id')
        .getRawMany<Opening>(),
    );
    return rows.map((row) => ({ ...row, createdAt: Number(row.createdAt) }));
  }

  async contentOf(id: number): Promise<string> {
    const message = await this.database.run((db) =>
      db.findOneOrFail(Message, { where: { id }, select: { content: true } }),
    );
    return message.content;
  }

  async lastIdBefore(time: number): Promise<number> {
    const last = await this.database.run((db) =>
      db
        .createQueryBuilder(Message, 'message')
        .select('message.id')
        .where('message.createdAt < :time', { time })
        .orderBy('message.id', 'DESC')
        .limit(1)
        .getOne(),
    );
    return last?.id ?? 0;
  }

  /** Transactions take turns, so no message commits after one with a higher id. */
  arrivalsAfter(id: number): Promise<Arrival[]> {
    return this.database.run((db) =>
      kept(db)
        .select('message.id', 'id')
        .addSelect('message.sessionId', 'sessionId')
        .addSelect('session.ownerId', 'ownerId')
        .where('message.id > :id', { id })
        .orderBy('message.id')
        .getRawMany<Arrival>(),
    );
  }
}

function kept(db: EntityManager): SelectQueryBuilder<Message> {
  return db
    .createQueryBuilder(Message, 'message')
    .innerJoin(Session, 'session', 'session.id = message.sessionId AND session.deletedAt IS NULL');
}

function selected(db: EntityManager, selection: Selection): SelectQueryBuilder<Message> {
  const { ownerId, hiddenSessions, timeRange } = selection;
  return kept(db)
    .where('session.ownerId = :ownerId', { ownerId })
    .andWhere(notAmong('session.id', hiddenSessions))
    .andWhere('message.createdAt BETWEEN :start AND :end', during(timeRange));
}
