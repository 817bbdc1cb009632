import { Column, Entity, PrimaryColumn } from 'typeorm';

/** An admin's decision, which stands in place of the permission's default. */
@Entity('context_grants')
export class Grant {
  @PrimaryColumn('integer') userId!: number;
  @PrimaryColumn('varchar') permission!: string;
  @Column('boolean') granted!: boolean;
}
