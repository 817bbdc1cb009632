import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('stored_values')
export class StoredValue {
  @PrimaryColumn('varchar') name!: string;
  @Column('text') json!: string;
}
