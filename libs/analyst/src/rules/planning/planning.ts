import type { Parse } from '../reading/parse.js';
import type { Chooser } from './chooser.js';
import type { Restriction } from './restriction.js';
import type { Timeline } from './timeline.js';

/** A question whose filters have been found in the data. */
export interface Planning {
  parse: Parse;
  restrictions: Restriction[];
  timeline: Timeline;
  chooser: Chooser;
}
