import { Credentials, CurrentCaller, type LoggedInCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { type FormInput, formInputSchema } from '@app/core/form.contract.js';
import { Returns, Shutdown, TaskId } from '@app/http';
import { Body, Controller, Get, Post, Query, Req, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import {
  type EventCursor,
  eventCursorSchema,
  type Outcome,
  outcomeSchema,
  type TaskStatus,
  taskStatusSchema,
} from './tasks.contract.js';
import { type NumberedEvent, Tasks } from './tasks.service.js';

const asServerSentEvent = ({ number, event }: NumberedEvent): string =>
  `id: ${number}\ndata: ${JSON.stringify(event)}\n\n`;

@Controller('api/task/:id')
export class TasksController {
  constructor(
    private readonly tasks: Tasks,
    private readonly credentials: Credentials,
    private readonly shutdown: Shutdown,
  ) {}

  @Get('events')
  @ApiOperation({ summary: "The task's events, from `after` or Last-Event-ID until `done` or `error`" })
  @ApiProduces('text/event-stream')
  @ApiOkResponse({
    description: 'Unnamed server-sent events, each with its number as `id` and JSON as `data`',
  })
  async events(
    @CurrentCaller() caller: LoggedInCaller,
    @TaskId() id: string,
    @Query({ schema: eventCursorSchema }) { after }: EventCursor,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    // A browser that reconnects sends its first address again, and the header beside it.
    const lastSeen = eventCursorSchema.safeParse({ after: request.get('last-event-id') }).data?.after ?? 0;
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    this.shutdown.endStream(response, () => gone.abort());

    for await (const batch of this.tasks.follow(caller.userId, id, Math.max(after, lastSeen), gone.signal)) {
      await this.credentials.confirm(caller);
      if (!response.headersSent) {
        response.set({
          'Content-Type': 'text/event-stream',
          'Cache-Control': 'no-store',
          'X-Accel-Buffering': 'no',
        });
      }
      response.write(batch.map(asServerSentEvent).join('') || ': heartbeat\n\n');
    }
    response.end();
  }

  @Get('status')
  @Returns(taskStatusSchema, 'Where the task stands')
  status(@CurrentCaller() caller: Caller, @TaskId() id: string): Promise<TaskStatus> {
    return this.tasks.status(caller.userId, id);
  }

  @Get('resume')
  @Returns(taskStatusSchema, 'The same as status, for a client that comes back to a task')
  resume(@CurrentCaller() caller: Caller, @TaskId() id: string): Promise<TaskStatus> {
    return this.tasks.status(caller.userId, id);
  }

  @Post('input')
  @Returns(outcomeSchema(), "Reply to the task's open form, and wait for its next outcome")
  async input(
    @CurrentCaller() caller: LoggedInCaller,
    @TaskId() id: string,
    @Body({ schema: formInputSchema }) input: FormInput,
  ): Promise<Outcome<object>> {
    await this.tasks.answer(caller, id, input);
    return this.tasks.outcomeFor(caller, id);
  }

  @Post('cancel')
  @Returns(okSchema, 'Stop the task')
  async cancel(@CurrentCaller() caller: Caller, @TaskId() id: string): Promise<Ok> {
    await this.tasks.cancel(caller.userId, id);
    return { ok: true };
  }
}
