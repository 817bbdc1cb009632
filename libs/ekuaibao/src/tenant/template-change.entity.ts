import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** The lists hold the labels of fields. */
@Entity('expense_template_changes')
export class StoredChange {
  @PrimaryGeneratedColumn() id!: number;
  @Column('varchar') template!: string;
  @Column('simple-json') added!: string[];
  @Column('simple-json') removed!: string[];
  @Column('simple-json') altered!: string[];
  @TimeColumn() noticedAt!: number;
}
