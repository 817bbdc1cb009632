import { setTimeout as sleep } from 'node:timers/promises';
import type { Member } from './member.js';

const PAUSE_MS = 100;

export type Habit = (member: Member) => Promise<unknown>;

export const analysing: Habit = (member) => member.analyse();
export const uploading: Habit = (member) => member.upload();
export const requesting: Habit = (member) => member.requisition();

/** Each member does each of these over and over while `work` runs, and then finishes what is under way. */
export async function withTraffic<Result>(members: Member[], habits: Habit[], work: () => Promise<Result>) {
  let goesOn = true;
  const keepUp = async (member: Member, habit: Habit) => {
    for (; goesOn; await sleep(PAUSE_MS)) await habit(member);
  };
  const stop = () => (goesOn = false);
  const traffic = members.flatMap((member) => habits.map((habit) => keepUp(member, habit)));
  const [result] = await Promise.all([work().finally(stop), Promise.all(traffic).finally(stop)]);
  return result;
}

/** Requests that were refused or got no reply. */
export function unserved(members: Member[]) {
  return members.flatMap(({ refusals, cutOff }) => [
    ...refusals.map(({ status, code, message }) => `${status} ${code}: ${message}`),
    ...cutOff,
  ]);
}

export const count = (members: Member[], of: (member: Member) => unknown[]) => members.flatMap(of).length;

export const acceptedUploads = ({ uploads }: Member) => uploads.filter(({ id }) => id !== undefined);
