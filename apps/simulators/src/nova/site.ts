import { TIME_ZONE, todayAtCollege } from './college/calendar.js';
import { type College, makeCollege, type Row, type UriKey } from './college/college.js';

/** 5 stands for 5.2 and later. */
export const PROFILES = [3, 4, 5] as const;
export type Profile = (typeof PROFILES)[number];

/** The portal's data, and the switches that change how it serves them. */
export class Site {
  data: College;
  profile: Profile = 4;
  /** The zone that its pages name. */
  timeZone = TIME_ZONE;
  /** Where they are not Nova's 25, 50 and 100. */
  pageSizes: Partial<Record<UriKey, number[]>> = {
    students: [25, 50, 100, 150],
    'student-activity-masters': [10, 50, 100],
  };
  /** Achievements, feedback and reports are no longer narrowed to the student who is logged in. */
  showsEveryonesRows = false;
  /** Filters are still offered, and do nothing. */
  ignoresFilters = false;
  /** The host in paging links, and that of the sign-in proxy. Nothing can be reached under `.invalid`. */
  foreignOrigin = 'http://behind-the-proxy.invalid';

  constructor(readonly today = todayAtCollege()) {
    this.data = makeCollege(today);
  }

  rowsOf(key: UriKey): Row[] {
    return this.data[key];
  }

  find(key: UriKey, id: unknown): Row | undefined {
    const wanted = Number(id);
    return this.rowsOf(key).find((row) => row.id === wanted);
  }

  pageSizesOf(key: UriKey): number[] {
    return this.pageSizes[key] ?? [25, 50, 100];
  }
}
