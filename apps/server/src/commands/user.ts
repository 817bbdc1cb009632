import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { randomPassword, Users, usersFromCsv } from '@app/accounts';
import {
  type ImportedUser,
  newUserSchema,
  userChangeSchema,
  type UserView,
} from '@app/accounts/accounts.contract.js';
import { Settings } from '@app/config';
import { parseInput } from '@app/core';
import { toUtf8 } from '@app/sheets';
import { type OutputOptions, print } from '../terminal.js';
import { withApp } from '../with-app.js';

interface PasswordOptions extends OutputOptions {
  passwordStdin?: boolean;
}

interface AddOptions extends PasswordOptions {
  displayName?: string;
  admin?: boolean;
}

export async function list(options: OutputOptions): Promise<void> {
  print(await withUsers((users) => users.list()), options, (all) => all.map(describeUser).join('\n'));
}

export async function add(username: string, options: AddOptions): Promise<void> {
  const user = parseInput(newUserSchema.partial({ password: true }), {
    username,
    password: await givenPassword(options),
    display_name: options.displayName,
    is_admin: options.admin,
  });
  print(await withUsers((users) => users.add(user), { mayCreate: true }), options, describeAdded);
}

export async function importCsv(path: string, options: OutputOptions): Promise<void> {
  const toAdd = usersFromCsv(toUtf8(await readFile(path)).utf8.toString());
  print(await withUsers((users) => users.addAll(toAdd), { mayCreate: true }), options, (added) =>
    added.map(describeAdded).join('\n'),
  );
}

export async function resetPassword(username: string, options: PasswordOptions): Promise<void> {
  const given = parseInput(userChangeSchema, { password: await givenPassword(options) }).password;
  const password = given ? undefined : randomPassword();
  await withUsers(async (users) => users.change(await users.idOf(username), { password: given ?? password }));
  print({ username, password }, options, () =>
    password ? `New password of ${username}: ${password}` : 'Password changed.',
  );
}

export async function grantAdmin(username: string, options: OutputOptions): Promise<void> {
  await withUsers(async (users) => users.change(await users.idOf(username), { is_admin: true }));
  print({ username, is_admin: true }, options, () => `${username} is now an admin.`);
}

function withUsers<Result>(
  command: (users: Users) => Promise<Result>,
  { mayCreate = false } = {},
): Promise<Result> {
  const settings = Settings.load();
  // From the wrong folder, the command would quietly make a second, empty installation.
  if (!mayCreate && !settings.databaseUrl && !existsSync(settings.dataDir)) {
    throw new Error(
      `There is no data at ${settings.dataDir}. Run this where the server runs, or set DATA_DIR.`,
    );
  }
  return withApp(settings, (app) => command(app.get(Users)));
}

/** Never an argument, which would show in the shell's history and in the process list. */
async function givenPassword({ passwordStdin }: PasswordOptions): Promise<string | undefined> {
  return passwordStdin ? (await text(process.stdin)).replace(/\r?\n$/, '') : undefined;
}

function describeUser({ username, display_name, is_admin, is_active, online }: UserView): string {
  const marks = [is_admin && 'admin', !is_active && 'disabled', online && 'online'].filter(Boolean);
  return [username, display_name, marks.join(', ')].join('\t').trimEnd();
}

function describeAdded({ username, password }: ImportedUser): string {
  return password ? `Added ${username} with the password ${password}` : `Added ${username}`;
}
