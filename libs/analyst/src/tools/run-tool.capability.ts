import { type Caller, CapabilityRegistry, parseInput, type TaskContext, type TaskPins } from '@app/core';
import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { type AnalysisJob, AnalysisRecords } from '../analysis-records.service.js';
import { AnalysisCapability } from '../analysis.capability.js';
import type { Analysis } from '../analyst.contract.js';
import { Benches } from '../benches.service.js';
import { type ToolCall, toolCallSchema, toolRequestSchema } from '../tools.contract.js';
import { describeCall } from './describe-call.js';
import { toolAnalysis } from './tool-analysis.js';
import { toolNamed } from './toolbox.js';

const inputSchema = toolRequestSchema.extend({ name: toolCallSchema.shape.name });
type Input = z.infer<typeof inputSchema>;

interface ToolJob extends AnalysisJob {
  call: ToolCall;
}

@Injectable()
export class RunTool extends AnalysisCapability<Input, ToolJob> {
  readonly name = 'run_tool';
  readonly description = 'Runs one built-in tool on uploaded spreadsheets, with no model.';
  readonly unlisted = true;
  readonly version = 1;
  readonly input = inputSchema;

  constructor(
    registry: CapabilityRegistry,
    records: AnalysisRecords,
    private readonly benches: Benches,
  ) {
    super(records);
    registry.register(this);
  }

  async accept(
    { name, input, ...where }: Input,
    caller: Caller,
    taskId: string,
  ): Promise<TaskPins & { job: ToolJob }> {
    parseInput(toolNamed(name, 'not_found').input, input);
    const { language } = caller;
    const call = { name, input };
    const message = describeCall(call, language);
    const accepted = await this.records.begin({ ...where, message, active_table: undefined }, caller, taskId);
    return { ...accepted, language, provider: null, job: { ...accepted.job, call } };
  }

  run(job: ToolJob, task: TaskContext): Promise<Analysis> {
    return this.benches.use(job, task, (bench) => toolAnalysis(job.call, bench));
  }
}
