import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { delimiter, isAbsolute, parse } from 'node:path';
import { promisify } from 'node:util';
import { installedPath } from '@app/core';

const PROGRAMS = ['git', 'npm', 'python3'];
const LIBRARIES = ['@duckdb/node-api', '@nestjs/core', 'better-sqlite3', 'pg', 'typeorm'];
const TIMEOUT_MS = 10_000;

/** A program that is not installed, or does not answer, is left out. */
export async function toolVersions(searchPath: string[]): Promise<Record<string, string | undefined>> {
  const { dependencies } = JSON.parse(await readFile(installedPath('package.json'), 'utf8')) as {
    dependencies: Record<string, string>;
  };
  const programs = await Promise.all(
    PROGRAMS.map(async (name) => [name, await versionOf(name, searchPath)] as const),
  );
  return Object.fromEntries([...programs, ...LIBRARIES.map((name) => [name, dependencies[name]] as const)]);
}

/** It runs outside any project and with none of the server's variables. Only the number is taken from it. */
async function versionOf(program: string, searchPath: string[]): Promise<string | undefined> {
  const options = {
    cwd: parse(process.execPath).root,
    env: { PATH: searchPath.filter(isAbsolute).join(delimiter) },
    timeout: TIMEOUT_MS,
  };
  const output = await promisify(execFile)(program, ['--version'], options).catch(() => undefined);
  return output?.stdout.match(/\d+(\.\d+)+/)?.[0];
}
