import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { code, done } from '../support/fixtures.js';
import { ScriptedModel, type ScriptedRequest } from '../support/scripted-model.js';
import { marksIn, reportOn, TOP_CUSTOMER_SQL } from './orders.js';

/** Answers any question with one query, and then reports that query's first row. It knows no answer beforehand. */
export class AnalystModel {
  delayMs = 0;
  /** While it is set, every connection is dropped. */
  down = false;
  callsUnderWay = 0;
  /** Those whose caller went away. */
  abandonedCalls = 0;
  /** The marks of each prompt that held those of several users. */
  readonly mixedPrompts: string[] = [];

  private constructor(readonly server: ScriptedModel) {
    server.script((request, response) => this.answer(request, response));
  }

  static async start() {
    return new AnalystModel(await ScriptedModel.start());
  }

  private async answer({ body: { messages } }: ScriptedRequest, response: ServerResponse) {
    this.server.requests.length = 0;
    const marks = marksIn(JSON.stringify(messages));
    if (marks.length > 1) this.mixedPrompts.push(marks.join(' and '));

    this.callsUnderWay++;
    await sleep(this.delayMs);
    this.callsUnderWay--;
    if (response.destroyed) this.abandonedCalls++;
    if (this.down) return void response.destroy();
    const [, customer, total] = /^customer \| total\n(.+) \| (.+)$/m.exec(messages.at(-1).content) ?? [];
    return customer ? done(reportOn(customer, Number(total))) : code(TOP_CUSTOMER_SQL);
  }
}
