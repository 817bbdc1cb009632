import type { z } from 'zod';
import type { Failure } from './app-error.js';
import type { Activity, Language, Provider } from './core.contract.js';
import type { Form, FormReply } from './form.contract.js';

/** Who is asking, whichever way they came in. */
export interface Caller {
  userId: number;
  language: Language;
  /** Set when the reply goes to someone else's model, which must get no internal-only data. */
  withholdInternal?: boolean;
}

/** What is decided when a task is accepted, so that every replay sees the same. */
export interface TaskPins {
  /** Tasks of one session run one after another. */
  sessionId: number | null;
  language: Language;
  /** Null when the task runs by rules. */
  provider: Provider | null;
  internalOnly: boolean;
}

export interface TaskInfo extends TaskPins {
  id: string;
  ownerId: number;
  /** When the task was accepted, in epoch milliseconds. */
  now: number;
}

/** After a crash `run` starts again from the top. These calls make that replay harmless. */
export interface TaskContext extends TaskInfo {
  signal: AbortSignal;
  /** Appends an event, unless one was already stored under this key. */
  emit(key: string, event: Activity): Promise<void>;
  /** Runs `step` and stores its result as JSON, or returns what an earlier attempt stored. */
  once<Result>(key: string, step: () => Promise<Result>): Promise<Result>;
  /**
   * `once` for a step that writes to another system. From its start on, the task cannot be cancelled,
   * unless the step is `cancellable`.
   * `wasCutOff` says that an earlier attempt began this step, or that the task `wasRestored`.
   * Either way the write may have been made.
   */
  writeOutside<Result>(
    key: string,
    step: (wasCutOff: boolean) => Promise<Result>,
    options?: { cancellable: boolean },
  ): Promise<Result>;
  /** Whether the task came back from a backup, after which it may have gone on, with other answers, unrecorded. */
  wasRestored(): Promise<boolean>;
  /**
   * Returns the stored reply, or suspends the task by throwing. A broad `catch` must let that pass.
   * With `inPlace` the task goes on in this process if it still lives, and `signal` tells if the task ends meanwhile.
   */
  ask(key: string, form: Omit<Form, 'id'>, options?: { inPlace: boolean }): Promise<FormReply>;
}

export type Ending<Output> = { output: Output } | { failure: Failure };

interface Offer<Input, Output> {
  name: string;
  /** For a model that chooses among tools: when to call this one, and what comes back. */
  description: string;
  input: z.ZodType<Input>;
  output: z.ZodType<Output>;
  /** `adds` keeps all that exists as it is. A read-only token may call only what `reads`. */
  effect: 'reads' | 'adds' | 'overwrites';
  /** Whether it deals with another system than Atrium and its models. */
  reachesOutside?: boolean;
  /** Keeps it from MCP clients. */
  unlisted?: boolean;
  /** A form of the output whose JSON fits `maxLength` if it can, and that says what was left out. */
  abridge?(output: Output, maxLength: number): Output;
}

/** Something quick that asks nothing, and so needs no task. It honours `withholdInternal` itself. */
export interface DirectCapability<Input = unknown, Output extends object = object> extends Offer<
  Input,
  Output
> {
  call(input: Input, caller: Caller): Promise<Output>;
}

/** One thing that an assistant does as a task, written once for every transport. */
export interface Capability<
  Input = unknown,
  Job extends object = object,
  Output extends object = object,
> extends Offer<Input, Output> {
  /** Raise it when `Job` or the steps of `run` change: unfinished tasks of another version are ended. */
  version: number;
  /** Checks the request against stored data, in the transaction that stores the task. */
  accept(input: Input, caller: Caller, taskId: string): Promise<TaskPins & { job: Job }>;
  run(job: Job, task: TaskContext): Promise<Output>;
  /** Runs in the transaction that ends the task, however it ends. */
  settle(job: Job, ending: Ending<Output>, task: TaskInfo): Promise<void>;
  /** Adds what is derived on the way out, and so need not be stored. */
  present?(output: Output): Output;
}
