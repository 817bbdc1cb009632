import { VERSION } from '@app/core';
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { type OutputOptions, printable } from './terminal.js';

// A log on a full disk loses its lines until there is room. Unheard, the error would end the server.
process.stderr.on('error', () => undefined);

// Each command is loaded when it is called, so that `inspect` and `--help` do not wait for Nest.
const program = new Command('atrium')
  .description('Self-hosted AI assistants whose numbers are computed and checked')
  .version(VERSION)
  .showHelpAfterError()
  .exitOverride();

const JSON_FLAG = ['--json', 'print one JSON value'] as const;
const PASSWORD_FLAG = [
  '--password-stdin',
  'read the password from standard input, instead of making one',
] as const;

program
  .command('serve')
  .description('run the server and its portal')
  .option('--no-worker', 'leave the tasks to `atrium worker`; needs DATABASE_URL')
  .action(async ({ worker }: { worker: boolean }) =>
    (await import('./commands/serve.js')).serve({ role: worker ? 'both' : 'server' }),
  );

program
  .command('worker')
  .description('run tasks for the servers on the same DATABASE_URL, and serve only health and metrics')
  .action(async () => (await import('./commands/serve.js')).serve({ role: 'worker' }));

program
  .command('demo')
  .description(
    'run the server with sample files, a simulated Ekuaibao and a simulated college portal, keeping nothing',
  )
  .action(async () => (await import('./commands/demo.js')).demo());

program
  .command('ask')
  .description('answer one question about spreadsheets, with no server or login')
  .usage('[options] FILE... QUESTION')
  .argument('<words...>')
  .option('--save <JSON_FILE>', 'save the analysis, for `atrium run`')
  .option(...JSON_FLAG)
  .action(async (words: string[], options: OutputOptions, command: Command) => {
    if (words.length < 2) command.error('error: give at least one file, and then the question in quotes');
    await (await import('./commands/ask.js')).ask(words.slice(0, -1), words.at(-1)!, options);
  });

function addPair(text: string, pairs: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError('It needs a name, then =, then a value.');
  return { ...pairs, [name]: value };
}

program
  .command('run')
  .description('repeat a saved analysis on other spreadsheets, with no model, server or login')
  .argument('<ANALYSIS.json>')
  .argument('<FILE...>')
  .option('--set <NAME=VALUE>', 'give a parameter, such as period=2025-04', addPair)
  .option('--map <OLD=NEW>', 'use another column or sheet in place of a saved one', addPair)
  .option(...JSON_FLAG)
  .action(async (recipe: string, paths: string[], options: OutputOptions) =>
    (await import('./commands/run.js')).run(recipe, paths, options),
  );

program
  .command('inspect')
  .description('show how a spreadsheet is read')
  .argument('<FILE>')
  .option('--corrections <JSON_FILE>', 'read it with the corrections in this file')
  .option(...JSON_FLAG)
  .action(async (path: string, options: OutputOptions) =>
    (await import('./commands/inspect.js')).inspect(path, options),
  );

program
  .command('doctor')
  .description('check the settings, database, models, sandbox and integrations, changing nothing')
  .option(...JSON_FLAG)
  .action(async (options: OutputOptions) => (await import('./commands/doctor.js')).doctor(options));

program
  .command('backup')
  .description('write the database and all files to one archive, also while the server runs')
  .argument('<FILE>', 'the archive, or - for standard output')
  .option(...JSON_FLAG)
  .action(async (path: string, options: OutputOptions, command: Command) => {
    if (path === '-' && options.json)
      command.error('error: --json and the archive cannot share standard output');
    await (await import('./commands/backup.js')).backup(path, options);
  });

program
  .command('restore')
  .description('fill an empty installation from a backup, on either database')
  .argument('<FILE>', 'the archive, or - for standard input')
  .option(...JSON_FLAG)
  .action(async (path: string, options: OutputOptions) =>
    (await import('./commands/backup.js')).restoreFrom(path, options),
  );

const user = program.command('user').description('manage accounts, also while the server runs');
const userCommands = (): Promise<typeof import('./commands/user.js')> => import('./commands/user.js');

user
  .command('list')
  .description('list the users')
  .option(...JSON_FLAG)
  .action(async (options: OutputOptions) => (await userCommands()).list(options));

user
  .command('add <USERNAME>')
  .description('add a user')
  .option('--display-name <NAME>', 'the name that the portal shows')
  .option('--admin', 'make the user an admin')
  .option(...PASSWORD_FLAG)
  .option(...JSON_FLAG)
  .action(async (username: string, options: object) => (await userCommands()).add(username, options));

user
  .command('import <CSV>')
  .description(
    'add the users of a CSV: username, and any of password, display_name, is_admin, ekuaibao_staff',
  )
  .option(...JSON_FLAG)
  .action(async (path: string, options: OutputOptions) => (await userCommands()).importCsv(path, options));

user
  .command('reset-password <USERNAME>')
  .description("set a new password, and end the user's logins and tokens")
  .option(...PASSWORD_FLAG)
  .option(...JSON_FLAG)
  .action(async (username: string, options: object) =>
    (await userCommands()).resetPassword(username, options),
  );

user
  .command('grant-admin <USERNAME>')
  .description('make a user an admin')
  .option(...JSON_FLAG)
  .action(async (username: string, options: OutputOptions) =>
    (await userCommands()).grantAdmin(username, options),
  );

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    // Whoever runs the command also runs the installation, and needs the real cause.
    console.error(`atrium: ${printable(error instanceof Error ? error.message : String(error))}`);
    process.exitCode = 1;
  }
}
