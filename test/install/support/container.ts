import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Program, TOOLS } from './program.js';

/** conda-forge's Node 24 and Caddy stand in for those of the published images. */
export const BASE_PATH = '/usr/local/bin:/opt/tools/bin:/usr/sbin:/usr/bin';

export interface Confinement {
  /** The folder that holds the image's files. */
  root: string;
  workdir: string;
  env: Record<string, string | undefined>;
  /** As `uid:gid`. */
  user: string;
  /** More of bubblewrap's arguments. */
  options: string[];
  /** Unset leaves root all of them. */
  capabilities?: string[];
}

/** A command run as Docker would: with its own root, user and capabilities, under an init. */
export class Container extends Program {
  constructor(command: string[], { root, workdir, env, user, options, capabilities }: Confinement) {
    // bubblewrap would make the folders above its mounts for root alone.
    for (const folder of [workdir, 'etc', 'opt']) mkdirSync(join(root, folder), { recursive: true });
    const [uid, gid] = user.split(':');
    const kept = capabilities?.map((name) => `,+${name.toLowerCase()}`).join('');
    const bubblewrap = [
      ['bwrap', '--unshare-pid', '--die-with-parent', '--cap-add', 'ALL', '--bind', root, '/'],
      ['--ro-bind', TOOLS, '/opt/tools'],
      ['--proc', '/proc', '--dev', '/dev', '--chmod', '1777', '/dev/shm'],
      ['--perms', '1777', '--tmpfs', '/tmp'],
      ['--chdir', workdir, ...options],
    ];
    const setpriv = [
      ['setpriv', '--no-new-privs', '--clear-groups', `--reuid=${uid}`, `--regid=${gid}`],
      ['--inh-caps=-all', '--ambient-caps=-all'],
      kept === undefined ? [] : [`--bounding-set=-all${kept}`],
    ];
    super([...bubblewrap.flat(), ...setpriv.flat(), ...command], { env });
  }

  /** The command's own process, under bubblewrap and its init. */
  get pid() {
    const childOf = (pid: number) => parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'));
    return childOf(childOf(this.child.pid!));
  }

  override stop(signal: NodeJS.Signals = 'SIGTERM') {
    if (signal === 'SIGKILL') return super.stop(signal);
    if (this.running) process.kill(this.pid, signal);
    return this.status;
  }
}
