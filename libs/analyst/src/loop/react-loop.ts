import type { Phrase } from '@app/core';
import { readJson } from '@app/llm';
import { cutObservation } from '../observation.js';
import { toolCallSchema } from '../tools.contract.js';
import type { Draft, Workbench } from '../workbench.js';
import { FEEDBACK, MAX_TURNS } from './analyst.prompt.js';
import { incompleteReport } from './incomplete-report.js';
import type { ModelTurns } from './model-turns.js';
import { type Action, formatAction, parseAction } from './parse-action.js';
import { observeTool } from './tools-first.js';
import type { Transcript } from './transcript.js';

const NO_REASON: Phrase = {
  en: 'The model could not answer this from the chosen files.',
  zh: '模型无法根据所选文件回答这个问题。',
};
const UNREPAIRED: Phrase = {
  en: '_This report is incomplete: the model ran out of turns while correcting it._',
  zh: '_报告未完成：模型在修正时用完了全部轮次。_',
};

/** The model thinks, runs code and reads its results, until it writes a report or runs out of turns. */
export class ReactLoop {
  /** The latest report. While the loop goes on, it is one that was sent back for its unsourced figures. */
  private draft: Draft | undefined;
  private finished = false;
  private remindedOfFormat = false;

  constructor(
    private readonly bench: Workbench,
    private readonly model: ModelTurns,
    private readonly transcript: Transcript,
  ) {}

  async run(): Promise<Draft> {
    for (let turn = 1; turn <= MAX_TURNS && !this.finished; turn++) {
      const reply = await this.model.next(turn, this.transcript);
      if (reply === null) {
        this.transcript.add({ reply: '…', observation: await this.sendBack(turn, FEEDBACK.cutOff) });
        continue;
      }
      const action = this.understand(reply);
      this.transcript.add({ reply: formatAction(action), observation: await this.perform(turn, action) });
    }
    if (!this.draft) return incompleteReport(this.bench);
    if (this.finished) return this.draft;
    // The turns ran out during a repair, whose queries may still support the report.
    return {
      ...this.draft,
      figures: await this.bench.check(this.draft.reply),
      remarks: [this.say(UNREPAIRED)],
    };
  }

  /** Plain text is taken as the report once there are results to report on, or after one reminder. */
  private understand(reply: string): Action {
    const action = parseAction(reply);
    const { results, charts } = this.bench;
    const hasFindings = results.length + charts.length > 0;
    if (action.type === 'DONE' && !action.answered)
      return { ...action, report: action.report || this.say(NO_REASON) };
    if (action.type === 'UNMARKED' && (hasFindings || this.remindedOfFormat)) {
      return { type: 'DONE', report: action.text, answered: hasFindings };
    }
    // Prose around a query that has already run is a report that quotes its SQL.
    const isQuote =
      action.type === 'CODE' &&
      action.thought &&
      !/ACTION/i.test(reply) &&
      results.some(({ code }) => code === action.code);
    return isQuote ? { type: 'DONE', report: reply.trim(), answered: true } : action;
  }

  private perform(turn: number, action: Action): Promise<string | null> {
    if (action.type === 'THINK') {
      return this.bench.step({ action: 'THINK', turn, thought: action.thought, code: null }, () => null);
    }
    if (action.type === 'CODE' && action.code) {
      const { thought, code, language } = action;
      const step = { action: 'CODE', turn, thought: thought || null, code, language } as const;
      return this.bench.step(step, () => this.runCode(action));
    }
    if (action.type === 'TOOL') {
      const step = { action: 'TOOL', turn, thought: action.thought || null, code: action.json } as const;
      return this.bench.step(step, () => this.callTool(action.json));
    }
    if (action.type === 'DONE' && action.report) {
      return this.bench.step({ action: 'DONE', turn, thought: null, code: null }, () =>
        this.review(turn, action),
      );
    }
    this.remindedOfFormat = true;
    return this.sendBack(turn, FEEDBACK.noAction);
  }

  private async runCode({ language, code }: Extract<Action, { type: 'CODE' }>): Promise<string> {
    const { bench } = this;
    if (language === 'python') return bench.attempt(() => bench.python(code));
    return bench.attempt(async () => bench.observe(await bench.query(code)));
  }

  private async callTool(json: string): Promise<string> {
    const call = readJson(json, toolCallSchema);
    return 'value' in call
      ? observeTool(call.value, this.bench)
      : this.say(FEEDBACK.badToolCall(call.problem));
  }

  /** Accepts a report, or returns what the model has to repair. It gets one such chance. */
  private async review(
    turn: number,
    { report, answered }: Extract<Action, { type: 'DONE' }>,
  ): Promise<string | null> {
    const figures = await this.bench.check(report);
    const unverified = figures.filter(({ verified }) => !verified);
    const misplaced = unverified.filter(({ belongs_to }) => belongs_to);
    const unsourced = new Set(unverified.filter(({ belongs_to }) => !belongs_to).map(({ text }) => text));
    this.finished = unverified.length === 0 || this.draft !== undefined || turn === MAX_TURNS;
    this.draft = { reply: report, answered, figures, remarks: [] };
    if (this.finished) return null;
    return this.say(
      ...(misplaced.length > 0 ? [FEEDBACK.misplaced(misplaced)] : []),
      ...(unsourced.size > 0 ? [FEEDBACK.unsourced([...unsourced])] : []),
    );
  }

  private sendBack(turn: number, feedback: Phrase): Promise<string | null> {
    return this.bench.step({ action: 'THINK', turn, thought: null, code: null }, () => this.say(feedback));
  }

  private say(...feedback: Phrase[]): string {
    const { language } = this.bench.task;
    return cutObservation(feedback.map((phrase) => phrase[language]).join('\n'), language);
  }
}
