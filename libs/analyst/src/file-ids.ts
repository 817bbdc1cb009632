import { idSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

/** Files as an address names them. */
export const fileIdsSchema = z
  .string()
  .regex(/^\d+(,\d+)*$/, 'must be like 1,2')
  .transform((list) => list.split(',').map(Number))
  .pipe(z.array(idSchema).max(20));
