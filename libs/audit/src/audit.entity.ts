import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Action, AuditOutcome, Details } from './audit.contract.js';

@Entity('audit_entries')
export class AuditEntry {
  @PrimaryGeneratedColumn() id!: number;
  /** Of the entries with one key, only the first is stored. */
  @Column('varchar', { nullable: true }) key!: string | null;
  @Column('varchar') action!: Action;
  @Column('varchar') outcome!: AuditOutcome;
  @Column('integer', { nullable: true }) actorId!: number | null;
  @Column('text', { nullable: true }) target!: string | null;
  @Column('simple-json') details!: Details;
  @Column('varchar', { nullable: true }) address!: string | null;
  @Column('varchar', { nullable: true }) requestId!: string | null;
  @Column('varchar', { nullable: true }) taskId!: string | null;
  @TimeColumn() createdAt!: number;
}
