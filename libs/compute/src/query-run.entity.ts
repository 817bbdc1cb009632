import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('query_runs')
export class QueryRun {
  @PrimaryGeneratedColumn() id!: number;
  @Column('integer') ownerId!: number;
  /** Its text may quote these files and this session, and so shares their marks. */
  @Column('simple-json') fileIds!: number[];
  @Column('integer', { nullable: true }) sessionId!: number | null;
  @Column('text') sql!: string;
  @Column('integer') durationMs!: number;
  @Column('varchar', { nullable: true }) errorCode!: string | null;
  @TimeColumn() ranAt!: number;
}
