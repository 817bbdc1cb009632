import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installedPath } from '@app/core';
import { scratchFolder } from '../../support/storage.js';
import { Program, TOOLS } from './program.js';

export type Addition = 'cluster' | 'tls' | 'model' | 'demo';

/** What each addition asks for in .env. */
export const REQUIRED = {
  POSTGRES_PASSWORD: 'madeUpDatabasePassword',
  PUBLIC_URL: 'https://atrium.example',
  MODEL_FILE: 'made-up.gguf',
};

const OWN_FILES = /deploy\/(certs|config|models)\//;

/** The services as Compose reads them in a fresh checkout, with the additions named in .env as the manual says. */
export async function composeProject(additions: Addition[], settings: Record<string, string> = {}) {
  const folder = scratchFolder();
  for (const path of ['docker-compose.yml', 'deploy'])
    cpSync(installedPath(path), join(folder, path), {
      recursive: true,
      filter: (file) => !OWN_FILES.test(file),
    });

  const files: string[] = additions.filter((name) => existsSync(join(folder, `deploy/${name}.yml`)));
  if (files.includes('cluster') && files.includes('tls')) files.push('cluster-tls');
  const lines = Object.entries({
    ...(files.length && {
      COMPOSE_FILE: ['docker-compose.yml', ...files.map((name) => `deploy/${name}.yml`)].join(':'),
    }),
    ...(additions.includes('demo') && { COMPOSE_PROFILES: 'demo' }),
    ...settings,
  }).map(([name, value]) => `${name}=${value}\n`);
  if (lines.length) writeFileSync(join(folder, '.env'), lines.join(''));

  const compose = new Program([join(TOOLS, 'bin/docker-compose'), 'config', '--format', 'json'], {
    cwd: folder,
    env: { HOME: folder },
  });
  const services: Record<string, any> = JSON.parse(await compose.result()).services;
  return { folder, services, warnings: compose.output.replace(compose.stdout, '') };
}
