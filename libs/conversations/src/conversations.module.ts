import { DatabaseModule } from '@app/database';
import { FilesModule } from '@app/files';
import { TasksModule } from '@app/tasks';
import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Arrivals } from './context/arrivals.service.js';
import { ConversationProvider } from './context/conversation.provider.js';
import { HistoryStore } from './context/history.store.js';
import { Message, Session } from './conversations.entity.js';
import { Conversations } from './conversations.service.js';
import { ConversationsStore } from './conversations.store.js';
import { DeletedSessionsPurge } from './deleted-sessions.purge.js';
import { SessionsController } from './sessions.controller.js';

@Module({
  imports: [DatabaseModule, FilesModule, TasksModule, TypeOrmModule.forFeature([Session, Message])],
  controllers: [SessionsController],
  providers: [
    Arrivals,
    ConversationProvider,
    Conversations,
    ConversationsStore,
    DeletedSessionsPurge,
    HistoryStore,
  ],
  exports: [Conversations],
})
export class ConversationsModule {}
