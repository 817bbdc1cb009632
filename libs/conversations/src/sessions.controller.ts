import { CurrentCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { IdParam, Returns } from '@app/http';
import { Body, Controller, Delete, Get, Post, Put, Query } from '@nestjs/common';
import {
  messageSchema,
  type MessageView,
  type NewSession,
  newSessionSchema,
  type SessionChange,
  sessionChangeSchema,
  type SessionFilter,
  sessionFilterSchema,
  sessionSchema,
  type SessionView,
} from './conversations.contract.js';
import { Conversations } from './conversations.service.js';

@Controller('api/sessions')
export class SessionsController {
  constructor(private readonly conversations: Conversations) {}

  @Get()
  @Returns(sessionSchema.array(), 'Your sessions, the latest first')
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: sessionFilterSchema }) { assistant, q }: SessionFilter,
  ): Promise<SessionView[]> {
    return q
      ? this.conversations.search(caller.userId, q, assistant)
      : this.conversations.list(caller.userId, assistant);
  }

  @Post()
  @Returns(sessionSchema, 'Start a session')
  create(
    @CurrentCaller() caller: Caller,
    @Body({ schema: newSessionSchema }) { title }: NewSession,
  ): Promise<SessionView> {
    return this.conversations.create(caller.userId, title);
  }

  @Put(':id')
  @Returns(sessionSchema, 'Rename a session')
  rename(
    @CurrentCaller() caller: Caller,
    @IdParam() id: number,
    @Body({ schema: sessionChangeSchema }) { title }: SessionChange,
  ): Promise<SessionView> {
    return this.conversations.rename(caller.userId, id, title);
  }

  @Get(':id/messages')
  @Returns(messageSchema.array(), "A session's questions, each followed by its answer")
  messages(@CurrentCaller() caller: Caller, @IdParam() id: number): Promise<MessageView[]> {
    return this.conversations.messages(caller.userId, id);
  }

  @Delete(':id')
  @Returns(okSchema, 'Delete a session, and cancel its unfinished questions')
  async remove(@CurrentCaller() caller: Caller, @IdParam() id: number): Promise<Ok> {
    await this.conversations.remove(caller.userId, id);
    return { ok: true };
  }
}
