import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Recipe } from '../saved.contract.js';

@Entity('saved_analyses')
export class SavedAnalysis {
  @PrimaryGeneratedColumn() id!: number;
  @Column('integer') ownerId!: number;
  @Column('simple-json') recipe!: Recipe;
  /** The files whose names and values may be in it. Their internal-only mark is its own, whenever they get it. */
  @Column('simple-json') fileIds!: number[];
  @TimeColumn() createdAt!: number;
}
