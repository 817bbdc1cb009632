import type { Failure, Language, Provider } from '@app/core';
import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import type { TaskEvent, TaskStatus } from './tasks.contract.js';

@Entity('tasks')
export class Task {
  /** The order of arrival. */
  @PrimaryGeneratedColumn() position!: number;
  @Column('varchar') id!: string;
  @Column('integer') ownerId!: number;
  @Column('varchar') capability!: string;
  @Column('integer') capabilityVersion!: number;
  @Column('simple-json') job!: object;
  @Column('integer', { nullable: true }) sessionId!: number | null;
  @Column('varchar') language!: Language;
  @Column('varchar', { nullable: true }) provider!: Provider | null;
  @Column('boolean') internalOnly!: boolean;
  @Column('varchar') status!: TaskStatus['status'];
  /** Raised by every claim. A worker whose number is no longer this one can write nothing. */
  @Column('integer') attempt!: number;
  @Column('integer') crashes!: number;
  /** Null in the queue. A time in the past means that its worker died, or that its open form has expired. */
  @TimeColumn({ nullable: true }) leaseUntil!: number | null;
  @Column('integer') eventCount!: number;
  @Column('simple-json', { nullable: true }) failure!: Failure | null;
  /** Of the request that started it, or that last answered one of its forms. */
  @Column('varchar', { nullable: true }) requestId!: string | null;
  @Column('varchar', { nullable: true }) clientAddress!: string | null;
  @TimeColumn() createdAt!: number;
  @TimeColumn({ nullable: true }) endedAt!: number | null;
  /** From then on it has no job, no steps, and only its last event. */
  @TimeColumn({ nullable: true }) trimmedAt!: number | null;
  /** Its session was purged. The row is left only to be counted. */
  @TimeColumn({ nullable: true }) erasedAt!: number | null;
}

@Entity('task_events')
export class StoredEvent {
  @PrimaryColumn('varchar') taskId!: string;
  /** Counted on the task's row, since a database sequence can commit out of order. */
  @PrimaryColumn('integer') number!: number;
  @Column('varchar') key!: string;
  @Column('simple-json') event!: TaskEvent;
}

@Entity('task_steps')
export class StoredStep {
  @PrimaryColumn('varchar') taskId!: string;
  @PrimaryColumn('varchar') key!: string;
  @Column('text') json!: string;
}

@Entity('idempotency_keys')
export class IdempotencyKey {
  @PrimaryColumn('integer') ownerId!: number;
  @PrimaryColumn('varchar') key!: string;
  /** The capability's name and its input, as JSON. */
  @Column('text') request!: string;
  @Column('varchar') taskId!: string;
}
