import { afterAll, beforeAll, describe } from '@jest/globals';
import { Atrium } from '../support/atrium.js';
import { SandboxService } from '../support/sandbox-service.js';
import type { ScriptedModel } from '../support/scripted-model.js';

export const python = (code: string) => `ACTION: CODE\n\`\`\`python\n${code}\n\`\`\``;

/** Describes the same cases twice. They are given the settings that choose the sandbox. */
export function inEachSandbox(cases: (sandbox: () => Record<string, string>) => void) {
  describe('under bubblewrap', () => {
    const { PATH = '', SANDBOX_PYTHON = '' } = process.env;
    cases(() => ({ PATH, SANDBOX_PYTHON }));
  });

  describe('through the service', () => {
    let service: SandboxService;
    beforeAll(async () => {
      service = await SandboxService.start();
    });
    afterAll(() => service?.stop());
    cases(() => service.env);
  });
}

/** A server whose self-test has passed. */
export async function startWithPython(model: ScriptedModel, env: Record<string, string>) {
  const atrium = await Atrium.start({ ...model.env('internal'), ...env });
  const { reason } = await (await atrium.admin()).ok('GET', '/api/admin/python');
  if (reason === null) return atrium;
  await atrium.stop();
  throw new Error(reason);
}
