import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('bip_connections')
export class SealedConnection {
  @PrimaryColumn('integer') userId!: number;
  /** A `Connection`, encrypted. */
  @Column('text') sealed!: string;
}
