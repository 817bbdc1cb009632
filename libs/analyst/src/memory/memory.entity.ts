import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { MemoryView } from '../memory.contract.js';

@Entity('memories')
export class Memory {
  @PrimaryGeneratedColumn() id!: number;
  @Column('integer') ownerId!: number;
  @Column('varchar') kind!: MemoryView['kind'];
  @Column('text') content!: string;
  @Column('simple-json') tags!: string[];
  /** The files whose content may be in it. Their internal-only mark is its own, whenever they get it. */
  @Column('simple-json') fileIds!: number[];
  /** Set while a summary is as Atrium wrote it: the same question on the same files replaces it. */
  @Column('varchar', { nullable: true }) subject!: string | null;
  @TimeColumn() updatedAt!: number;
}
