import { DataSource, type DataSourceOptions } from 'typeorm';

/** Connects, and brings the tables up to date. */
export async function openDatabase(options: DataSourceOptions): Promise<DataSource> {
  const source = await new DataSource(options).initialize();
  try {
    // With `none`, altering a table on SQLite deletes the rows that refer to it.
    await aloneAmongReplicas(source, () => source.runMigrations({ transaction: 'all' }));
    return source;
  } catch (error) {
    await source.destroy();
    throw error;
  }
}

/** Of replicas that start together, the first migrates, and the others then find nothing left to do. */
async function aloneAmongReplicas(source: DataSource, work: () => Promise<unknown>): Promise<void> {
  if (source.options.type !== 'postgres') return void (await work());
  await source.transaction(async (manager) => {
    await manager.query("SELECT pg_advisory_xact_lock(hashtext('atrium migrations'))");
    await work();
  });
}
