import { z } from 'zod';

// A backup is a gzipped tar of these, in this order. A change to this layout comes with a migration, to raise the format.
export const MANIFEST = 'manifest.json';
export const TABLES = 'tables/';
export const FILES = 'files/';
export const CHECKSUMS = 'checksums.json';

/** All that has to be read before it is known whether the rest can be. */
export const formatSchema = z.object({ migrations: z.array(z.string()).min(1) });

export const manifestSchema = formatSchema.extend({
  format: z.int(),
  atrium: z.string(),
  created_at: z.iso.datetime(),
  counters: z.record(z.string(), z.int().nonnegative()),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** The SHA-256 of each entry before this one, by path. */
export const checksumsSchema = z.record(z.string(), z.string());

export const rowSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));

/** What a backup or a restore has carried. */
export interface Summary {
  format: number;
  created_at: string;
  rows: number;
  files: number;
  warnings: string[];
}
