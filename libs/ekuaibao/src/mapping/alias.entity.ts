import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('expense_aliases')
export class Alias {
  @PrimaryGeneratedColumn() id!: number;
  /** Null for one that the model proposed, which holds for everybody. */
  @Column('integer', { nullable: true }) ownerId!: number | null;
  /** The list that a user's alias chooses from, or the field that the model's is for. */
  @Column('varchar') scope!: string;
  /** The field's label. */
  @Column('varchar') field!: string;
  @Column('varchar') phrase!: string;
  @Column('varchar', { nullable: true }) value!: string | null;
  /** The model's own estimates, in percent. */
  @Column('integer', { nullable: true }) importance!: number | null;
  @Column('integer', { nullable: true }) confidence!: number | null;
}
