import { BIP_REGISTRY, BIP_ROLES } from '@app/config';
import PQueue from 'p-queue';
import type { Portal } from './portal.js';

/** Cache entries that are read at connecting and stored with the login, so that a count need not ask for them. */
export interface Survey {
  at: number;
  entries: Record<string, object>;
}

const LIFETIME_MS = 12 * 3_600_000;
const MOST_LOOKUP_ROWS = 200;
/** The long lists that are counted most. */
const COUNTED = [BIP_ROLES.students.key, BIP_ROLES.faculties.key, 'student-activity-masters'];

export const ifFresh = (survey?: Survey): Survey | undefined =>
  survey && Date.now() - survey.at < LIFETIME_MS ? survey : undefined;

/** Asks for what a survey holds. Whatever fails is left for a question to ask for. */
export async function lookAround(portal: Portal, concurrency: number): Promise<void> {
  const { resources } = await portal.site();
  const exists = (key: string): boolean => resources.length === 0 || resources.some((one) => one.key === key);
  const queue = new PQueue({ concurrency });
  const each = async <Result>(keys: string[], read: (key: string) => Promise<Result>): Promise<Result[]> => {
    const outcomes = await Promise.allSettled(
      [...new Set(keys)].filter(exists).map((key) => queue.add(() => read(key))),
    );
    return outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  };

  await each(
    BIP_REGISTRY.map(({ key }) => key),
    (key) => portal.filterableFields(key),
  );
  const fields = (await each(COUNTED, (key) => portal.fields(key))).flat();
  await each([BIP_ROLES.departments.key, ...fields.flatMap(({ related }) => related ?? [])], async (key) => {
    const rows = await portal.count({ resource: key, conditions: [] });
    if (rows !== null && rows <= MOST_LOOKUP_ROWS) await portal.directory(key);
  });
}
