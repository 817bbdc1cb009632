import { NovaSimulator } from '../../apps/simulators/src/index.js';
import { Atrium } from './atrium.js';

export {
  CURRENT_YEAR_ID,
  EXPIRIES,
  NovaSimulator,
  PLANTED_REMARKS,
  PROFILES,
  STUDENTS,
} from '../../apps/simulators/src/index.js';

/** A real server whose college portal is simulated. */
export async function startWithCollege(env: Record<string, string> = {}) {
  const nova = await NovaSimulator.start();
  const atrium = await Atrium.start({ ...nova.environment, ...env }).catch(async (error) => {
    await nova.stop();
    throw error;
  });
  return {
    nova,
    atrium,
    /** A new user, connected as the student with this id, or as the demo student. */
    newStudent: (studentId?: number) => connectedUser(atrium, nova, studentId),
    stop: async () => {
      await atrium.stop();
      await nova.stop();
    },
  };
}

export type College = Awaited<ReturnType<typeof startWithCollege>>;

export async function connectedUser(atrium: Atrium, nova: NovaSimulator, studentId?: number) {
  const user = await atrium.newUser();
  await user.ok('POST', '/api/bip/session', { cookie: nova.login(studentId) });
  return user;
}
