import { firstValueFrom, from, timeout } from 'rxjs';

const DEADLINE_MS = 2000;

/** Rejects when `work` takes longer than a probe or a scraper should be kept waiting. */
export function promptly<Result>(work: Promise<Result>): Promise<Result> {
  return firstValueFrom(from(work).pipe(timeout(DEADLINE_MS)));
}
