import { TimeColumn } from '@app/database';
import type { Corrections } from '@app/sheets/reading.contract.js';
import { Column, Entity, PrimaryColumn, PrimaryGeneratedColumn } from 'typeorm';
import type { StoredReading } from './stored-reading.contract.js';

@Entity('files')
export class StoredFile {
  @PrimaryGeneratedColumn() id!: number;
  @Column('integer') ownerId!: number;
  @Column('varchar') name!: string;
  @Column('integer') size!: number;
  /** A random name under the owner's folder. The user's own name never becomes part of a path. */
  @Column('varchar') folder!: string;
  @Column('boolean') internalOnly!: boolean;
  @TimeColumn() uploadedAt!: number;
  @TimeColumn({ nullable: true }) deletedAt!: number | null;
  /** From then on it has no folder and no readings. */
  @TimeColumn({ nullable: true }) purgedAt!: number | null;
}

/** How a file was read. A reading never changes, so a task that pins its version always sees the same tables. */
@Entity('file_readings')
export class FileReading {
  @PrimaryColumn('integer') fileId!: number;
  @PrimaryColumn('integer') version!: number;
  /** A random name within the file's folder, so that readings under way at once cannot meet. */
  @Column('varchar') folder!: string;
  @Column('simple-json') corrections!: Corrections;
  @Column('simple-json') content!: StoredReading;
  @TimeColumn() readAt!: number;
}
