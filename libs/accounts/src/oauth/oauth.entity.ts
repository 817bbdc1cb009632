import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One thing that the OAuth server remembers, such as a client, a code or a token. */
@Entity('oauth_records')
export class OAuthRecord {
  @PrimaryColumn('varchar') kind!: string;
  /** The id of a code or token is its secret. */
  @PrimaryColumn('varchar') idHash!: string;
  @Column('text') json!: string;
  @TimeColumn({ nullable: true }) expiresAt!: number | null;
}
