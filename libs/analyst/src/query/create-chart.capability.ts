import { Conversations } from '@app/conversations';
import {
  type Caller,
  CapabilityRegistry,
  type Ending,
  type TaskContext,
  type TaskInfo,
  type TaskPins,
} from '@app/core';
import { Injectable } from '@nestjs/common';
import { type AnalysisJob, AnalysisRecords } from '../analysis-records.service.js';
import { AnalysisCapability } from '../analysis.capability.js';
import type { Analysis, Result } from '../analyst.contract.js';
import { Benches } from '../benches.service.js';
import { columnsOf } from '../charts/earlier-result.js';
import { unsuitable } from '../charts/wording.js';
import { type ChartRequest, chartRequestSchema } from '../query.contract.js';
import { findColumn } from '../selection/select.js';
import { describeCall } from '../tools/describe-call.js';
import { toolAnalysis } from '../tools/tool-analysis.js';

type Drawing = Omit<ChartRequest, 'file_ids' | 'session_id' | 'sql' | 'title'>;

interface ChartJob extends AnalysisJob {
  sql: string;
  title?: string;
  drawing: Drawing;
  hasNewSession: boolean;
}

@Injectable()
export class CreateChart extends AnalysisCapability<ChartRequest, ChartJob> {
  readonly name = 'create_chart';
  readonly description =
    'Draws the result of your SQL as a chart, with no model on the server. Write the SQL as for query_data, and try it there first. ' +
    'Select the label or period and then the values, with one row for each bar, slice or point, and with column names that suit an axis. ' +
    `Write periods as 2025, 2025-Q2, 2025-03 or 2025-03-15, as strftime("Date", '%Y-%m') does, and ORDER BY the order to show. ` +
    'The values must be computed from the tables: numbers typed into the SQL are refused. ' +
    "Returns the data in `results` and the Plotly figure in `charts`, whose `note` says if anything was merged or sampled. The chart is kept in a session in Atrium's portal: give the user `portal_url` to see it.";
  readonly version = 1;
  readonly input = chartRequestSchema;

  constructor(
    registry: CapabilityRegistry,
    records: AnalysisRecords,
    private readonly benches: Benches,
    private readonly conversations: Conversations,
  ) {
    super(records);
    registry.register(this);
  }

  async accept(request: ChartRequest, caller: Caller, taskId: string): Promise<TaskPins & { job: ChartJob }> {
    const { file_ids, session_id, sql, title, ...drawing } = request;
    const message = title ?? describeCall({ name: 'chart', input: drawing }, caller.language);
    const { job, ...pins } = await this.records.begin({ message, file_ids, session_id }, caller, taskId);
    const hasNewSession = typeof session_id !== 'number';
    return { ...pins, provider: null, job: { ...job, sql, title, drawing, hasNewSession } };
  }

  run(job: ChartJob, task: TaskContext): Promise<Analysis> {
    return this.benches.use(job, task, async (bench) => {
      const result = await bench.queryStep(job.sql, job.title);
      const input = { ...job.drawing, ...axesOf(result, job.drawing), result: result.id };
      return toolAnalysis({ name: 'chart', input }, bench);
    });
  }

  /** A model may need several tries at its SQL, and each would leave a session that holds only an error. */
  override async settle(job: ChartJob, ending: Ending<Analysis>, task: TaskInfo): Promise<void> {
    await super.settle(job, ending, task);
    if ('failure' in ending && job.hasNewSession)
      await this.conversations.removeIfOnlyOf(task.id, job.sessionId);
  }
}

/** The query was written for this chart, so its columns are taken by their places and never guessed from their names. */
function axesOf(result: Result, { type, x, y = [], color }: Drawing): { x?: string; y: string[] } {
  const columns = columnsOf(result);
  const named = [x, color, ...y].flatMap((name) => (name ? findColumn(name, columns) : []));
  const free = columns.filter((column) => !named.includes(column));
  const across = x ?? free.find((column) => type !== 'scatter' || column.type === 'number')?.name;
  const values =
    y.length > 0
      ? y
      : free.filter((column) => column.type === 'number' && column.name !== across).map(({ name }) => name);
  if (values.length > 0) return { x: across, y: values };
  throw unsuitable({
    en: 'The result has no number column to draw. Select a label or period, and then a value such as a sum or a count.',
    zh: '结果中没有可绘制的数值列。请先选出标签或期间，再选出合计、计数等数值。',
  });
}
