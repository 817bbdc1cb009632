import { z } from 'zod';
import type { TablePart } from '../sql/query.js';

/** The first line that libs/compute/python/worker.py reads. It has no reply. */
export interface Opening {
  memoryMb: number;
}

/** What the worker is asked. The Parquet files follow it, one after another. */
export interface BlockRequest {
  code: string;
  /** The tables that the worker does not have yet. `file` is a place in `sizes`. */
  tables: { name: string; columns: string[]; parts: { file: number; cells: TablePart['cells'] }[] }[];
  sizes: number[];
}

const sourceSchema = z.object({
  fromData: z.boolean(),
  /** Constants in the code that can reach the printed value. */
  typed: z.array(z.union([z.string(), z.number()])),
  /** The strings and attribute names on the way, among which are the columns that it was made from. */
  words: z.array(z.string()),
  multiplies: z.boolean(),
});
export type PrintSource = z.infer<typeof sourceSchema>;

const tableSchema = z.object({
  columns: z.array(z.string()),
  columnCount: z.int(),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
  rowCount: z.int(),
  startsWithRowNumber: z.boolean(),
});
export type PrintedTable = z.infer<typeof tableSchema>;

const outputSchema = z
  .object({
    /** `source` is a place in `sources`. */
    printed: z.array(
      z.union([
        z.object({ text: z.string(), source: z.int() }),
        z.object({ table: tableSchema, source: z.int() }),
      ]),
    ),
    sources: z.array(sourceSchema),
    textIsCut: z.boolean(),
    figures: z.array(
      z.object({ title: z.string().max(400), png: z.base64().startsWith('iVBORw0KGgo').max(1_000_000) }),
    ),
    figuresLeftOut: z.int(),
  })
  .refine(({ printed, sources }) => printed.every(({ source }) => source in sources));
export type BlockOutput = z.infer<typeof outputSchema>;

/** The block runs in the process that writes this, so it is checked like any other input. */
export const replySchema = z.union([
  outputSchema,
  z.object({ error: z.string() }),
  z.object({ stopped: z.enum(['memory', 'output', 'scratch', 'crashed']) }),
]);
export type BlockReply = z.infer<typeof replySchema>;
