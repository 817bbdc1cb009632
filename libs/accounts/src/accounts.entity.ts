import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';

@Entity('users')
export class User {
  @PrimaryGeneratedColumn() id!: number;
  @Column('varchar') username!: string;
  /** The username as it is compared, so that `Admin` is not a second account. */
  @Column('varchar') usernameKey!: string;
  @Column('varchar') displayName!: string;
  @Column('varchar') passwordHash!: string;
  @Column('boolean') isAdmin!: boolean;
  @Column('boolean') isActive!: boolean;
  /** Empty once an admin has removed the link, which company sign-in then does not make again. */
  @Column('varchar', { nullable: true }) ekuaibaoStaff!: string | null;
  @Column('varchar', { nullable: true }) companyIssuer!: string | null;
  @Column('varchar', { nullable: true }) companySubject!: string | null;
  @TimeColumn() createdAt!: number;
}

/** A login, a personal token, a connected app or a paired browser extension. Deleting the row ends its access. */
@Entity('credentials')
export class Credential {
  @PrimaryGeneratedColumn() id!: number;
  @Column('integer') userId!: number;
  @Column('varchar') kind!: 'login' | 'token' | 'app' | 'extension';
  @Column('varchar') name!: string;
  @Column('varchar') secretHash!: string;
  @Column('boolean') readOnly!: boolean;
  @TimeColumn() createdAt!: number;
  @TimeColumn({ nullable: true }) lastUsedAt!: number | null;
}

@Entity('login_failures')
export class LoginFailure {
  @PrimaryGeneratedColumn() id!: number;
  /** A hash of the name that was tried, because people type passwords into that field too. */
  @Column('varchar') account!: string;
  @Column('varchar') address!: string;
  @TimeColumn() failedAt!: number;
}
