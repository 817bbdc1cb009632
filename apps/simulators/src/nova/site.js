import { todayAtCollege } from './college/calendar.js';
import { makeCollege } from './college/college.js';
/** 5 stands for 5.2 and later. */
export const PROFILES = [3, 4, 5];
/** The portal's data, and the switches that change how it serves them. */
export class Site {
  constructor(today = todayAtCollege()) {
    this.today = today;
    this.profile = 4;
    /** Where they are not Nova's 25, 50 and 100. */
    this.pageSizes = {
      students: [25, 50, 100, 150],
      'student-activity-masters': [10, 50, 100],
    };
    /** Achievements, feedback and reports are no longer narrowed to the student who is logged in. */
    this.showsEveryonesRows = false;
    /** Filters are still offered, and do nothing. */
    this.ignoresFilters = false;
    /** The host in paging links, and that of the sign-in proxy. Nothing can be reached under `.invalid`. */
    this.foreignOrigin = 'http://behind-the-proxy.invalid';
    this.data = makeCollege(today);
  }
  rowsOf(key) {
    return this.data[key];
  }
  find(key, id) {
    const wanted = Number(id);
    return this.rowsOf(key).find((row) => row.id === wanted);
  }
  pageSizesOf(key) {
    return this.pageSizes[key] ?? [25, 50, 100];
  }
}
