import { BIP_ROLES } from '@app/config';
import { isOfKind, sessionRequired } from './failures.js';
import type { NovaClient } from './nova.client.js';
import type { Site } from './portal.js';
import { readRows } from './read-rows.js';
import { readSite } from './read-site.js';

const KNOWN = [BIP_ROLES.departments.key, BIP_ROLES.students.key, BIP_ROLES.faculties.key];

/** The registry stands in for its resources, and the user is asked who they are. */
const SILENT_SITE: Site = {
  majorVersion: 4,
  timeZone: 'UTC',
  user: { id: null, name: null, email: null },
  resources: [],
};

/** Tries the login. The dashboard proves it by naming the user. Failing that, a list does. */
export async function findSite(client: NovaClient, novaPath: string): Promise<Site> {
  const siteAt = (path: string): Promise<Site | undefined> =>
    client.page(novaPath + path, readSite).catch((error: unknown) => {
      if (isOfKind(error, 'wrong_state', 'forbidden', 'not_found')) return undefined;
      throw error;
    });

  const site = await siteAt('/dashboards/main');
  if (site && isIdentified(site)) return site;
  const resource = await firstReadable(
    client,
    site?.resources.length ? site.resources.map(({ key }) => key) : KNOWN,
  );
  return (await siteAt(`/resources/${resource}`)) ?? site ?? SILENT_SITE;
}

export const isIdentified = ({ user }: Site): boolean => user.id !== null || user.email !== null;

async function firstReadable(client: NovaClient, resources: string[]): Promise<string> {
  let refusal: unknown = sessionRequired();
  for (const resource of resources.slice(0, KNOWN.length)) {
    try {
      await client.api([resource], {}, (json) => readRows(json, 'UTC'));
      return resource;
    } catch (error) {
      if (!isOfKind(error, 'forbidden', 'not_found')) throw error;
      refusal = error;
    }
  }
  throw refusal;
}
