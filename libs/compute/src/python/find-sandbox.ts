import type { Settings } from '@app/config';
import { findBubblewrap } from './find-bubblewrap.js';
import { noSandbox } from './python-errors.js';
import type { Sandbox } from './sandbox.js';
import { SandboxService } from './service.js';

/** The one that the settings ask for, and never another. Throws an error that tells the admin what is missing. */
export async function findSandbox(options: Settings['sandbox'], signal: AbortSignal): Promise<Sandbox> {
  if (options.python === 'off')
    throw noSandbox({ en: 'SANDBOX_PYTHON is set to off.', zh: 'SANDBOX_PYTHON 已设为 off。' });
  return options.socket ? SandboxService.reach(options.socket, options, signal) : findBubblewrap(options);
}
