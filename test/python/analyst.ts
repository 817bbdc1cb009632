import { Atrium } from '../support/atrium.js';
import type { ScriptedModel } from '../support/scripted-model.js';

export const python = (code: string) => `ACTION: CODE\n\`\`\`python\n${code}\n\`\`\``;

/** A server that finds its Python as a user's would, after its self-test has passed. */
export async function startWithPython(model: ScriptedModel, env: Record<string, string> = {}) {
  const { PATH = '', SANDBOX_PYTHON = '' } = process.env;
  const atrium = await Atrium.start({ ...model.env('internal'), PATH, SANDBOX_PYTHON, ...env });
  const { reason } = await (await atrium.admin()).ok('GET', '/api/admin/python');
  if (reason === null) return atrium;
  await atrium.stop();
  throw new Error(reason);
}
