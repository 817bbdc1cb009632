import { type Caller, CapabilityRegistry, type TaskContext, type TaskPins } from '@app/core';
import { Injectable } from '@nestjs/common';
import { type AnalysisJob, AnalysisRecords } from '../analysis-records.service.js';
import { AnalysisCapability } from '../analysis.capability.js';
import type { Analysis } from '../analyst.contract.js';
import { Benches } from '../benches.service.js';
import { type ChartRequest, chartRequestSchema } from '../query.contract.js';
import { describeCall } from '../tools/describe-call.js';
import { toolAnalysis } from '../tools/tool-analysis.js';

interface ChartJob extends AnalysisJob {
  sql: string;
  title?: string;
  drawing: Omit<ChartRequest, 'file_ids' | 'session_id' | 'sql' | 'title'>;
}

@Injectable()
export class CreateChart extends AnalysisCapability<ChartRequest, ChartJob> {
  readonly name = 'create_chart';
  readonly description =
    'Draws the result of your SQL as a chart, with no model on the server. Write the SQL as for query_data, and try it there first. ' +
    'Select the label or period and then the values, with one row for each bar, slice or point, and with column names that suit an axis. ' +
    'The values must be computed from the tables: numbers typed into the SQL are refused. ' +
    "Returns the data in `results` and the Plotly figure in `charts`, whose `note` says if anything was merged or sampled. The chart is kept in a session in Atrium's portal: give the user `portal_url` to see it.";
  readonly version = 1;
  readonly input = chartRequestSchema;

  constructor(
    registry: CapabilityRegistry,
    records: AnalysisRecords,
    private readonly benches: Benches,
  ) {
    super(records);
    registry.register(this);
  }

  async accept(request: ChartRequest, caller: Caller, taskId: string): Promise<TaskPins & { job: ChartJob }> {
    const { file_ids, session_id, sql, title, ...drawing } = request;
    const message = title ?? describeCall({ name: 'chart', input: drawing }, caller.language);
    const { job, ...pins } = await this.records.begin({ message, file_ids, session_id }, caller, taskId);
    return { ...pins, provider: null, job: { ...job, sql, title, drawing } };
  }

  run(job: ChartJob, task: TaskContext): Promise<Analysis> {
    return this.benches.use(job, task, async (bench) => {
      const { id: result } = await bench.queryStep(job.sql, job.title);
      return toolAnalysis({ name: 'chart', input: { ...job.drawing, result } }, bench);
    });
  }
}
