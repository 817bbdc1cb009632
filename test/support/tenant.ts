import { EkuaibaoSimulator, STAFF } from '../../apps/simulators/src/index.js';
import { Atrium } from './atrium.js';

export { EkuaibaoSimulator, STAFF };

/** A real server that is connected to a simulated Ekuaibao. */
export async function startWithTenant(env: Record<string, string> = {}) {
  const simulator = await EkuaibaoSimulator.start();
  const atrium = await Atrium.start({ ...simulator.environment, ...env });
  return {
    simulator,
    atrium,
    /** A new user, linked by an employee's id, code, e-mail or phone. */
    newEmployee: (staff: string = STAFF.employee) => linkedUser(atrium, staff),
    stop: async () => {
      await atrium.stop();
      await simulator.stop();
    },
  };
}

export type Tenant = Awaited<ReturnType<typeof startWithTenant>>;

export async function linkedUser(atrium: Atrium, staff: string = STAFF.employee) {
  const user = await atrium.newUser();
  await (await atrium.admin()).ok('PUT', `/api/admin/users/${user.id}`, { ekuaibao_staff: staff });
  return user;
}
