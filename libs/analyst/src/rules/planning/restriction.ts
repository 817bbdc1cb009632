import type { Phrase } from '@app/core';
import type { Condition } from '../../selection/filters.js';
import type { Group } from '../plan.js';
import type { FilterPhrase } from '../reading/filter-phrases.js';

/** One of the question's filters, found in the data. */
export interface Restriction {
  phrase: FilterPhrase;
  conditions: Condition[];
  /** For a list such as "East and West", the group that tells its items apart. */
  apart?: Group;
  note?: Phrase;
}
