import { TimeColumn } from '@app/database';
import type { Assistant } from '@app/llm';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('sessions')
export class Session {
  @PrimaryGeneratedColumn() id!: number;
  @Column('integer') ownerId!: number;
  @Column('varchar') assistant!: Assistant;
  /** Empty until it is given or the first question is asked. */
  @Column('varchar') title!: string;
  /** The files of the latest question. */
  @Column('simple-json') fileIds!: number[];
  /** Every file ever asked about or recalled here. Their content lives on in the messages, and so does their mark. */
  @Column('simple-json') usedFileIds!: number[];
  @TimeColumn() createdAt!: number;
  @TimeColumn() updatedAt!: number;
  @TimeColumn({ nullable: true }) deletedAt!: number | null;
  /** From then on it has no title and no messages. */
  @TimeColumn({ nullable: true }) purgedAt!: number | null;
}

@Entity('messages')
export class Message {
  @PrimaryGeneratedColumn() id!: number;
  @Column('integer') sessionId!: number;
  @Column('varchar') taskId!: string;
  @Column('varchar') role!: 'user' | 'assistant';
  @Column('text') content!: string;
  @Column('simple-json') metadata!: object;
  @TimeColumn() createdAt!: number;
}
