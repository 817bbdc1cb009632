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
];
/** What goes wrong with which call. */
export class Faults {
  constructor() {
    this.planned = [];
    this.draws = 0;
  }
  plan(route, trouble) {
    this.planned.push({ route, trouble });
  }
  hold(route, when) {
    const [reached, arrive] = signal();
    const [released, release] = signal();
    const pass = () => {
      arrive();
      return released;
    };
    this.plan(route, { when, pass });
    return { reached, release };
  }
  scatter(random) {
    this.random = random;
    this.draws = 0;
  }
  clear() {
    this.planned.length = 0;
    this.random = undefined;
  }
  next(route) {
    const index = this.planned.findIndex((plan) => plan.route === route);
    if (index >= 0) return this.planned.splice(index, 1)[0]?.trouble;
    if (!this.random) return undefined;
    const { seed, rate, routes, faults = FAULTS.filter((fault) => fault !== 'hang-after') } = this.random;
    if (routes && !routes.includes(route)) return undefined;
    const bytes = createHash('sha256').update(`${seed}/${this.draws++}`).digest();
    return bytes.readUInt32BE(0) / 2 ** 32 < rate ? faults[bytes.readUInt32BE(4) % faults.length] : undefined;
  }
}
function signal() {
  let fire;
  const fired = new Promise((resolve) => (fire = resolve));
  return [fired, fire];
}
