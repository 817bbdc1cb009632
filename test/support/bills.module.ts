import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import { type Caller, type Capability, CapabilityRegistry, type TaskContext, type TaskPins } from '@app/core';
import { Returns } from '@app/http';
import { Tasks, TasksModule } from '@app/tasks';
import { type Outcome, outcomeSchema } from '@app/tasks/tasks.contract.js';
import { Body, Controller, Injectable, Module, Post } from '@nestjs/common';
import { z } from 'zod';

const billSchema = z.object({ cents: z.int().positive() });
const splitSchema = z.object({ shares: z.array(z.int()) });
type Bill = z.infer<typeof billSchema>;
type Split = z.infer<typeof splitSchema>;

@Injectable()
class SplitBill implements Capability<Bill, Bill, Split> {
  readonly name = 'split_bill';
  readonly description = "Asks how many people share a bill, and gives each one's share in cents.";
  readonly effect = 'reads';
  readonly version = 1;
  readonly input = billSchema;
  readonly output = splitSchema;

  constructor(registry: CapabilityRegistry) {
    registry.register(this);
  }

  accept(job: Bill, { language }: Caller): Promise<TaskPins & { job: Bill }> {
    return Promise.resolve({ job, language, sessionId: null, provider: null, internalOnly: false });
  }

  async run({ cents }: Bill, task: TaskContext): Promise<Split> {
    const title = { en: 'How many people?', zh: '几个人分摊？' }[task.language];
    const reply = await task.ask('people', {
      kind: 'question',
      message: title,
      fields: [{ name: 'people', type: 'integer', title, required: true, minimum: 2, maximum: 50 }],
    });
    if (reply.action !== 'accept') return { shares: [] };
    const people = Number(reply.values.people);
    return { shares: Array.from({ length: people }, (_, index) => Math.floor((cents + index) / people)) };
  }

  async settle(): Promise<void> {}
}

@Controller('api/bills')
class BillsController {
  constructor(
    private readonly tasks: Tasks,
    private readonly splitBill: SplitBill,
  ) {}

  @Post('split')
  @Returns(outcomeSchema(splitSchema), 'Split a bill')
  async split(
    @CurrentCaller() caller: LoggedInCaller,
    @Body({ schema: billSchema }) bill: Bill,
  ): Promise<Outcome<Split>> {
    const { task_id } = await this.tasks.start(this.splitBill, bill, caller);
    return this.tasks.outcomeFor(caller, task_id);
  }
}

@Module({ imports: [TasksModule], controllers: [BillsController], providers: [SplitBill] })
export class BillsModule {}
