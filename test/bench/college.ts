import { deepStrictEqual } from 'node:assert';
import { Atrium } from '../support/atrium.js';
import type { Reader } from './readers.js';
import { inProject } from '../support/project.js';

const EVENTS = 'student-activity-masters';
const ROWS = 3000;
const LATENCY_MS = 300;

/** Each trial counts events by category, for which the portal has no filter, so that every page is read. */
export function portalScan(how: string, env: Record<string, string> = {}): Reader {
  return {
    name: `A portal scan, ${how}`,
    async prepare() {
      // From the build: an import of its source would have tsc write JavaScript beside that.
      const { NovaSimulator } = await import(inProject('dist/apps/simulators/src/index.js'));
      const nova = await NovaSimulator.start();
      const atrium = await Atrium.start({ ...nova.environment, ...env });
      const stop = () => Promise.all([atrium.stop(), nova.stop()]);
      process.on('exit', () => void stop());
      const student = await atrium.newUser();
      await student.ok('POST', '/api/bip/session', { cookie: nova.login() });
      const events: { event_category: string }[] = nova.data[EVENTS];
      events.splice(0, events.length - ROWS);
      const expected = events.filter((event) => event.event_category === 'Competition').length;

      const run = async () => {
        const where = [{ field: 'event_category', value: 'Competition' }];
        const start = performance.now();
        const found = await student.ok('POST', '/api/bip/query', {
          resource: EVENTS,
          where,
          count_only: true,
        });
        const wall = (performance.now() - start) / 1000;
        deepStrictEqual([found.total, found.complete], [expected, true]);
        return { cost: { wall } };
      };
      await run();
      nova.latencyMs = LATENCY_MS;
      return { run, stop };
    },
  };
}
