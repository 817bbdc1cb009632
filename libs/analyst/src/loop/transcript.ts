import { clip, type TaskInfo } from '@app/core';
import { type ChatMessage, fitsInTokens } from '@app/llm';
import type { Catalog } from '../catalog.js';
import { cutObservation, MAX_OBSERVATION_LENGTH } from '../observation.js';
import {
  type Briefing,
  instructions,
  MAX_TURNS,
  observationPrompt,
  questionPrompt,
} from './analyst.prompt.js';
import { schemaPrompt } from './schema.prompt.js';

const SCHEMA_SHARE = 0.6;
const TOKENS_PER_MESSAGE = 5;

interface Turn {
  reply: string;
  observation: string | null;
}

/** What is kept of the conversation, from everything down to the least that still lets the model go on. */
const CUTS = [
  { history: true, earlierTurns: Infinity, lastTurn: Infinity },
  { history: true, earlierTurns: 1000, lastTurn: Infinity },
  { history: false, earlierTurns: 300, lastTurn: MAX_OBSERVATION_LENGTH },
  { history: false, earlierTurns: 100, lastTurn: 1000 },
  { history: false, earlierTurns: 50, lastTurn: 300 },
];

/** The conversation of one analysis, fitted to the model's window. */
export class Transcript {
  private readonly turns: Turn[] = [];
  private readonly systemByBudget = new Map<number, string>();

  constructor(
    private readonly briefing: Briefing,
    private readonly catalog: Catalog,
    private readonly task: Pick<TaskInfo, 'language' | 'now'>,
  ) {}

  add(turn: Turn): void {
    this.turns.push(turn);
  }

  /** If even the last cut is too long, it is returned all the same, and the model's refusal names the cause. */
  within(budget: number): ChatMessage[] {
    let messages: ChatMessage[] = [];
    for (const cut of CUTS) {
      messages = [{ role: 'system', content: this.system(budget) }, ...this.conversation(cut)];
      const fits = fitsInTokens(
        (count) =>
          messages.reduce((sum, { content }) => sum + count(content) + TOKENS_PER_MESSAGE, 0) <= budget,
      );
      if (fits) break;
    }
    return messages;
  }

  /** The same in every turn, so that the provider can reuse its cached prefix. */
  private system(budget: number): string {
    let system = this.systemByBudget.get(budget);
    if (system === undefined) {
      const { question, memory, hasPython } = this.briefing;
      const rules = instructions(hasPython);
      const others = rules + question + memory.project.join();
      const fits = (schema: string): boolean =>
        fitsInTokens((count) => count(schema) <= (budget - count(others)) * SCHEMA_SHARE);
      system = `${rules}\n\n${schemaPrompt(this.catalog, question, fits)}`;
      this.systemByBudget.set(budget, system);
    }
    return system;
  }

  private conversation(cut: (typeof CUTS)[number]): ChatMessage[] {
    const { language, now } = this.task;
    const { history, memory, findings } = this.briefing;
    const findingLength = this.turns.length === 0 ? cut.lastTurn : cut.earlierTurns;
    const briefing = {
      ...this.briefing,
      history: cut.history ? history : [],
      memory: cut.history ? memory : { ...memory, summaries: [] },
      findings: findings.map((finding) => cutObservation(finding, language, findingLength)),
    };
    return [
      {
        role: 'user',
        content: questionPrompt(briefing, language, now),
      },
      ...this.turns.flatMap(({ reply, observation }, index): ChatMessage[] => {
        const length = index === this.turns.length - 1 ? cut.lastTurn : cut.earlierTurns;
        const seen = observation && cutObservation(observation, language, length);
        return [
          { role: 'assistant', content: clip(reply, length) },
          { role: 'user', content: observationPrompt(seen, MAX_TURNS - index - 1) },
        ];
      }),
    ];
  }
}
