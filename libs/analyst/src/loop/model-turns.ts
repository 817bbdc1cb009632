import { AppError, type TaskContext } from '@app/core';
import type { LlmGateway, ModelRoute } from '@app/llm';
import type { Transcript } from './transcript.js';

const SMALLEST_BUDGET_SHARE = 1 / 8;

/** Asks the model for one turn after another, and recovers from what a second try can mend. */
export class ModelTurns {
  private budgetShare = 1;
  private wasCutOff = false;

  constructor(
    private readonly gateway: LlmGateway,
    private readonly task: TaskContext,
    /** Asked before every call, since a file can be marked internal-only while its task runs. */
    private readonly currentRoute: () => Promise<ModelRoute>,
  ) {}

  /** Null the first time that a reply is cut off. The second time ends the task. */
  async next(turn: number, transcript: Transcript): Promise<string | null> {
    const reply = await this.task.once(`model:${turn}`, () => this.ask(transcript));
    this.wasCutOff ||= reply === null;
    return reply;
  }

  private async ask(transcript: Transcript): Promise<string | null> {
    const { id: requestId, ownerId: userId, signal } = this.task;
    const route = await this.currentRoute();
    const messages = transcript.within(this.gateway.promptBudget(route) * this.budgetShare);
    try {
      return (await this.gateway.complete({ ...route, requestId, userId, signal, messages })).text;
    } catch (error) {
      const code = error instanceof AppError && error.code;
      if (code === 'OUTPUT_CUT_OFF' && !this.wasCutOff) return null;
      if (code !== 'CONTEXT_OVERFLOW' || this.budgetShare <= SMALLEST_BUDGET_SHARE) throw error;
      // The real window is smaller than the configured one.
      this.budgetShare /= 2;
      return this.ask(transcript);
    }
  }
}
