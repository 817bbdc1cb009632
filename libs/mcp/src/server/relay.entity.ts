import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryColumn } from 'typeorm';

export type Note =
  { type: 'cancelled' | 'timed_out' | 'answered' | 'not_shown' } | { type: 'wrong_value'; problem: string };

@Entity('mcp_notes')
export class StoredNote {
  @PrimaryColumn('varchar') key!: string;
  @Column('simple-json') note!: Note;
  @TimeColumn() createdAt!: number;
}
