import { Counter, Gauge, Histogram, Registry } from 'prom-client';

const QUICK_SECONDS = [0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120];
const SLOW_SECONDS = [0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 90, 180, 600];

/** Every metric of our own. A label's values come from the code, never from a user. */
export class Instruments {
  /** Not prom-client's global one, since a process may hold several applications. */
  readonly registry = new Registry();

  readonly build = this.gauge('build_info', 'Always 1', ['version']);
  readonly databaseUp = this.gauge('database_up', 'Whether the database answered this scrape');
  readonly freeBytes = this.gauge('data_dir_free_bytes', "Free space on the data folder's disk");

  readonly requests = this.counter('http_requests_total', 'Requests ended', ['method', 'route', 'status']);
  readonly requestSeconds = this.histogram(
    'http_request_duration_seconds',
    "From a request's start to its reply's end",
    ['method', 'route'],
    QUICK_SECONDS,
  );

  readonly tasks = this.gauge('tasks', 'Unfinished tasks of the whole installation', ['state']);
  readonly oldestTaskSeconds = this.gauge('oldest_task_age_seconds', 'Since the oldest was accepted', [
    'state',
  ]);
  readonly tasksEnded = this.counter('tasks_ended_total', 'Tasks ended', ['capability', 'status']);
  readonly taskSeconds = this.histogram(
    'task_duration_seconds',
    "From a task's acceptance to its end",
    ['capability'],
    SLOW_SECONDS,
  );

  readonly modelCalls = this.counter('model_calls_total', 'Calls to a model', ['provider', 'status']);
  readonly modelTokens = this.counter('model_tokens_total', 'Tokens spent', ['provider', 'kind']);
  readonly modelSeconds = this.histogram(
    'model_call_duration_seconds',
    'A call to a model, with its retries and its wait for a turn',
    ['provider'],
    SLOW_SECONDS,
  );

  private gauge<Label extends string>(name: string, help: string, labelNames: Label[] = []): Gauge<Label> {
    return new Gauge({ name: `atrium_${name}`, help, labelNames, registers: [this.registry] });
  }

  private counter<Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> {
    return new Counter({ name: `atrium_${name}`, help, labelNames, registers: [this.registry] });
  }

  private histogram<Label extends string>(
    name: string,
    help: string,
    labelNames: Label[],
    buckets: number[],
  ): Histogram<Label> {
    return new Histogram({ name: `atrium_${name}`, help, labelNames, buckets, registers: [this.registry] });
  }
}
