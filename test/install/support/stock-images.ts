import { chownSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/storage.js';
import { baseImage, type Image } from './image.js';

const NOBODY = 65_534;
const FROM_HOST = ['/usr', '/bin', '/sbin', '/lib', '/lib64']
  .concat(['alternatives', 'group', 'ld.so.cache', 'passwd', 'ssl'].map((name) => `/etc/${name}`))
  .flatMap((path) => ['--ro-bind-try', path, path])
  .concat(['--perms', '0755', '--tmpfs', '/usr/local']);

// What the postgres image's own entrypoint does with these variables.
const SET_UP_POSTGRES = `
  if [ ! -d "$PGDATA" ]; then
    initdb --username "$POSTGRES_USER" --pwfile <(echo "$POSTGRES_PASSWORD") --auth scram-sha-256 -E UTF8 --no-sync
    echo "CREATE DATABASE $POSTGRES_USER" | postgres --single postgres
  fi
  exec "$@" -k /tmp -h 127.0.0.1,$ADDRESS`;

/** This machine's Caddy, HAProxy or PostgreSQL, in place of the published image and as its kind of user. */
export function stockImage(reference: string): Image {
  const image = { ...baseImage(join(scratchFolder(), 'root')), mounts: FROM_HOST };
  if (!reference.startsWith('caddy:')) image.user = `${NOBODY}:${NOBODY}`;
  if (!reference.startsWith('postgres:')) return image;

  const home = join(image.root, 'var/lib/postgresql');
  mkdirSync(home, { recursive: true });
  chownSync(home, NOBODY, NOBODY);
  const programs = `/usr/lib/postgresql/${readdirSync('/usr/lib/postgresql').at(-1)}/bin`;
  const env = { PATH: `${programs}:${image.env.PATH}`, PGDATA: '/var/lib/postgresql/data' };
  return { ...image, env, entrypoint: ['bash', '-ec', SET_UP_POSTGRES, '-'] };
}
