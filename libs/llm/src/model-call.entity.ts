import type { Provider } from '@app/core';
import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

/** One call that was sent to a model, with its retries, however it ended. */
@Entity('model_calls')
export class ModelCall {
  @PrimaryGeneratedColumn() id!: number;
  @Column('integer', { nullable: true }) userId!: number | null;
  @Column('varchar') provider!: Provider;
  @Column('bigint') promptTokens!: number;
  @Column('bigint') completionTokens!: number;
  /** The provider did not report all of the tokens, so Atrium counted some itself. */
  @Column('boolean') estimated!: boolean;
  @TimeColumn() createdAt!: number;
}
