import type { SessionView } from '@app/conversations/conversations.contract.js';

const DAY_MS = 86_400_000;

/** Sessions under the name of the local day on which they were last used, in the order given. */
export function byDay(sessions: SessionView[], locale: string): [string, SessionView[]][] {
  const days = new Map<number, SessionView[]>();
  for (const session of sessions) {
    const midnight = new Date(session.updated_at).setHours(0, 0, 0, 0);
    days.set(midnight, [...(days.get(midnight) ?? []), session]);
  }
  return [...days].map(([midnight, ofDay]) => [dayName(new Date(midnight), locale), ofDay]);
}

function dayName(day: Date, locale: string): string {
  const today = new Date();
  // Rounded, since a day on which the clocks change is not 24 hours long.
  const age = Math.round((today.setHours(0, 0, 0, 0) - day.getTime()) / DAY_MS);
  if (age === 0 || age === 1)
    return new Intl.RelativeTimeFormat(locale, { numeric: 'auto' }).format(-age, 'day');
  const year = day.getFullYear() === today.getFullYear() ? undefined : 'numeric';
  return day.toLocaleDateString(locale, { year, month: 'long', day: 'numeric' });
}
