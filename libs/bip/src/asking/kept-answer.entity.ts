import type { Cell } from '@app/figures';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Plan } from '../planning/plan.js';

/** What is kept of an answer beside its message. */
@Entity('bip_answers')
export class KeptAnswer {
  @PrimaryColumn('varchar') taskId!: string;
  /** For a follow-up question to start from. */
  @Column('simple-json') plan!: Plan;
  /** By a result's id, all rows of one that is longer than its message holds. */
  @Column('simple-json') longResults!: Record<string, Cell[][]>;
}
