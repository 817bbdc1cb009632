import type { MigrationInterface, QueryRunner } from 'typeorm';

// Plain SQL, since on SQLite TypeORM would copy the whole table to add a column.
export class CompanyIdentities1798286400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE users ADD COLUMN company_issuer varchar');
    await runner.query('ALTER TABLE users ADD COLUMN company_subject varchar');
    await runner.query(
      'CREATE UNIQUE INDEX users_company_identity ON users (company_issuer, company_subject)',
    );
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX users_company_identity');
    await runner.query('ALTER TABLE users DROP COLUMN company_subject');
    await runner.query('ALTER TABLE users DROP COLUMN company_issuer');
  }
}
