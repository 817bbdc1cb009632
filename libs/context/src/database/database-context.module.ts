import { ComputeModule } from '@app/compute';
import { ConversationsModule } from '@app/conversations';
import { FilesModule } from '@app/files';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { DatabaseProvider } from './database.provider.js';
import { DatabasesCheck } from './databases.check.js';
import { OutsideDatabases } from './outside-databases.service.js';
import { OwnTables } from './own-tables.service.js';

@Module({
  imports: [ComputeModule, ConversationsModule, FilesModule, TasksModule],
  providers: [DatabaseProvider, DatabasesCheck, OutsideDatabases, OwnTables],
})
export class DatabaseContextModule {}
