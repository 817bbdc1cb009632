import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import { type Caller, notFound } from '@app/core';
import { idSchema } from '@app/core/core.contract.js';
import { Files } from '@app/files';
import { type FileDetail, fileDetailSchema } from '@app/files/files.contract.js';
import { Returns, TaskId } from '@app/http';
import { Network } from '@app/network';
import { Tasks } from '@app/tasks';
import {
  type Outcome,
  outcomeSchema,
  type StartedTask,
  startedTaskSchema,
} from '@app/tasks/tasks.contract.js';
import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import {
  serverCallSchema,
  type ServerResult,
  serverResultSchema,
  serverSchema,
  type ServerTools,
  serverToolsSchema,
  type ServerView,
} from '../servers.contract.js';
import { CallServerTool } from './call-server-tool.capability.js';
import { listTools } from './list-tools.js';
import { ServerList } from './server-list.service.js';

const bodySchema = serverCallSchema.pick({ arguments: true }).strict().prefault({});
type CallBody = z.infer<typeof bodySchema>;

const Named = (param: 'server' | 'tool'): ParameterDecorator =>
  Param(param, { schema: serverCallSchema.shape[param] });

@Controller('api')
export class ServersController {
  constructor(
    private readonly servers: ServerList,
    private readonly network: Network,
    private readonly callServerTool: CallServerTool,
    private readonly tasks: Tasks,
    private readonly files: Files,
  ) {}

  @Get('servers')
  @Returns(serverSchema.array(), 'The other MCP servers that an admin has listed. None of them is contacted.')
  async list(): Promise<ServerView[]> {
    return (await this.servers.all()).map(({ name }) => ({ name }));
  }

  @Get('servers/:server/tools')
  @Returns(serverToolsSchema, 'Ask a server for those of its tools that may be used')
  async tools(@Named('server') name: string): Promise<ServerTools> {
    return listTools(await this.servers.named(name), this.network);
  }

  @Post('servers/:server/tools/:tool')
  @Returns(outcomeSchema(serverResultSchema), "Call a server's tool, and wait for its result or its question")
  async call(
    @CurrentCaller() caller: LoggedInCaller,
    @Named('server') server: string,
    @Named('tool') tool: string,
    @Body({ schema: bodySchema }) body: CallBody,
  ): Promise<Outcome<ServerResult>> {
    const { task_id } = await this.start(caller, server, tool, body);
    return this.tasks.outcomeFor(caller, task_id);
  }

  @Post('servers/:server/tools/:tool/stream')
  @Returns(startedTaskSchema, "Call a server's tool, and follow it through its task's events")
  start(
    @CurrentCaller() caller: Caller,
    @Named('server') server: string,
    @Named('tool') tool: string,
    @Body({ schema: bodySchema }) body: CallBody,
  ): Promise<StartedTask> {
    return this.tasks.start(this.callServerTool, { ...body, server, tool }, caller);
  }

  @Post('task/:id/tables/:index/file')
  @Returns(fileDetailSchema, "Save a table from the result of a server's tool as a file for the analyst")
  async save(
    @CurrentCaller() caller: Caller,
    @TaskId() id: string,
    @Param('index', { schema: z.coerce.number().pipe(idSchema) }) index: number,
  ): Promise<FileDetail> {
    const { result } = await this.tasks.status(caller.userId, id);
    const table = serverResultSchema.safeParse(result).data?.tables[index];
    if (!table) throw notFound({ en: 'The table', zh: '该表' });
    return this.files.addTable(caller, table);
  }
}
