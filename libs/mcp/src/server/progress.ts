import type { Line } from './tool-calls.service.js';

type Token = string | number;
type Progress = {
  method: 'notifications/progress';
  params: { progressToken: Token; progress: number; message: string };
};

/** Undefined when the client asked for no progress. There is no total, since a task cannot know its length. */
export function reporter(
  progressToken: Token | undefined,
  send: (note: Progress) => Promise<void>,
): Line['report'] {
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (message) =>
    send({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } });
}
