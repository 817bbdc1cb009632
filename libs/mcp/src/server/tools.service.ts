import { readOnlyToken } from '@app/accounts';
import {
  type Caller,
  type Capability,
  CapabilityRegistry,
  clip,
  type DirectCapability,
  notFound,
  parseInput,
} from '@app/core';
import { okSchema, textSchema } from '@app/core/core.contract.js';
import { type FormInput, formInputSchema } from '@app/core/form.contract.js';
import { Tasks } from '@app/tasks';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { McpCaller } from './exchange.js';
import { RPC_CODES, RpcError } from './rpc-error.js';
import { ANSWER_TASK, CANCEL_TASK, GET_TASK, OF_A_TASK } from './server.prompt.js';
import { abridged, directReplySchema, sessionUrl, taskReplySchema } from './tool-results.js';
import type { DirectTool, TaskTool, Tool } from './tool.js';

const EFFECTS_WORST_FIRST = ['overwrites', 'adds', 'reads'] as const;

const taskSchema = z.object({ task_id: textSchema(100) });
const answerSchema = taskSchema.extend(formInputSchema.shape);

export const mayUse = ({ effect }: Pick<Tool, 'effect'>, { readOnly }: McpCaller): boolean =>
  effect === 'reads' || !readOnly;

/** What is registered at this moment, as tools, and the tools that carry a task on or stop it. */
@Injectable()
export class Tools {
  constructor(
    private readonly capabilities: CapabilityRegistry,
    private readonly tasks: Tasks,
  ) {}

  openTo(caller: McpCaller): Tool[] {
    return this.all(caller).filter((tool) => mayUse(tool, caller));
  }

  isBarred(name: string, caller: McpCaller): boolean {
    return caller.readOnly && this.all(caller).some((tool) => tool.name === name && !mayUse(tool, caller));
  }

  named(name: string, caller: McpCaller): Tool {
    const tool = this.all(caller).find((each) => each.name === name);
    if (!tool) throw new RpcError(RPC_CODES.invalidParams, `Unknown tool: ${clip(name, 100)}`);
    if (!mayUse(tool, caller)) throw readOnlyToken();
    return tool;
  }

  async capabilityOf(taskId: string, caller: Caller): Promise<Capability> {
    const capability = await this.tasks.capabilityOf(caller, taskId);
    if (!capability || capability.unlisted) throw notFound({ en: 'The task', zh: '该任务' });
    return capability;
  }

  async answer(taskId: string, input: FormInput, caller: McpCaller): Promise<void> {
    if (!mayUse(await this.capabilityOf(taskId, caller), caller)) throw readOnlyToken();
    await this.tasks.answer(caller, taskId, input);
  }

  private all(caller: McpCaller): Tool[] {
    const listed = this.capabilities.all().filter(({ unlisted }) => !unlisted);
    return [
      ...listed.map((each) => ('run' in each ? this.taskTool(each) : directTool(each))),
      this.getTask(),
      this.answerTask(listed.filter((each) => 'run' in each).filter((each) => mayUse(each, caller))),
      this.cancelTask(),
    ];
  }

  private taskTool(capability: Capability): TaskTool {
    const { name, description, input, output, effect, reachesOutside } = capability;
    return {
      name,
      description: `${description} ${OF_A_TASK}`,
      input,
      replySchema: () => taskReplySchema(output),
      effect,
      reachesOutside,
      enter: async (request, caller) => (await this.tasks.start(capability, request, caller)).task_id,
    };
  }

  private getTask(): TaskTool {
    return {
      name: 'get_task',
      description: GET_TASK,
      input: taskSchema,
      replySchema: () => taskReplySchema(),
      effect: 'reads',
      onlyWatches: true,
      enter: (request) => Promise.resolve(parseInput(taskSchema, request).task_id),
    };
  }

  /** An answer can set off whatever any of the tasks does. */
  private answerTask(answerable: Capability[]): TaskTool {
    return {
      name: 'answer_task',
      description: ANSWER_TASK,
      input: answerSchema,
      replySchema: () => taskReplySchema(),
      effect:
        EFFECTS_WORST_FIRST.find((worst) => answerable.some(({ effect }) => effect === worst)) ?? 'reads',
      reachesOutside: answerable.some(({ reachesOutside }) => reachesOutside),
      enter: async (request, caller) => {
        const { task_id, ...input } = parseInput(answerSchema, request);
        await this.answer(task_id, input, caller);
        return task_id;
      },
    };
  }

  private cancelTask(): DirectTool {
    return directTool({
      name: 'cancel_task',
      description: CANCEL_TASK,
      input: taskSchema,
      output: okSchema,
      effect: 'overwrites',
      call: async ({ task_id }: z.infer<typeof taskSchema>, caller) => {
        await this.capabilityOf(task_id, caller);
        await this.tasks.cancel(caller.userId, task_id);
        return { ok: true };
      },
    });
  }
}

function directTool(capability: DirectCapability): DirectTool {
  const { name, description, input, output, effect, reachesOutside } = capability;
  return {
    name,
    description,
    input,
    replySchema: () => directReplySchema(output),
    effect,
    reachesOutside,
    call: async (request, caller) => {
      const reply = output.parse(await capability.call(parseInput(input, request), caller));
      const portal_url = sessionUrl(reply, caller.origin);
      return { ...abridged(reply, capability), ...(portal_url && { portal_url }) };
    },
  };
}
