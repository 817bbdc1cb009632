import { createHash } from 'node:crypto';

/** "Before" and "after" say whether the call has had its effect. */
export const FAULTS = [
  'error-before',
  'error-after',
  'drop-before',
  'drop-after',
  /** No reply ever comes, and the connection stays open. */
  'hang-after',
  /** The connection drops, and the call takes effect just after the next call is answered. */
  'late-write',
  'expired-token',
] as const;
export type Fault = (typeof FAULTS)[number];

export interface Hold {
  /** Resolves once a call is being held. */
  reached: Promise<void>;
  release: () => void;
}

interface Gate {
  when: 'before' | 'after';
  pass: () => Promise<void>;
}

export interface RandomFaults<Route> {
  seed: number;
  /** The share of calls that fail, from 0 to 1. */
  rate: number;
  /** All of them by default. */
  routes?: Route[];
  /** By default all but the hang, which costs a client its whole timeout. */
  faults?: Fault[];
}

/** What goes wrong with which call. */
export class Faults<Route> {
  private readonly planned: { route: Route; trouble: Fault | Gate }[] = [];
  private random: RandomFaults<Route> | undefined;
  private draws = 0;

  plan(route: Route, trouble: Fault | Gate): void {
    this.planned.push({ route, trouble });
  }

  hold(route: Route, when: Gate['when']): Hold {
    const [reached, arrive] = signal();
    const [released, release] = signal();
    const pass = (): Promise<void> => {
      arrive();
      return released;
    };
    this.plan(route, { when, pass });
    return { reached, release };
  }

  scatter(random: RandomFaults<Route>): void {
    this.random = random;
    this.draws = 0;
  }

  clear(): void {
    this.planned.length = 0;
    this.random = undefined;
  }

  next(route: Route): Fault | Gate | undefined {
    const index = this.planned.findIndex((plan) => plan.route === route);
    if (index >= 0) return this.planned.splice(index, 1)[0]?.trouble;
    if (!this.random) return undefined;

    const { seed, rate, routes, faults = FAULTS.filter((fault) => fault !== 'hang-after') } = this.random;
    if (routes && !routes.includes(route)) return undefined;
    const bytes = createHash('sha256').update(`${seed}/${this.draws++}`).digest();
    return bytes.readUInt32BE(0) / 2 ** 32 < rate ? faults[bytes.readUInt32BE(4) % faults.length] : undefined;
  }
}

function signal(): [Promise<void>, () => void] {
  let fire!: () => void;
  const fired = new Promise<void>((resolve) => (fire = resolve));
  return [fired, fire];
}
