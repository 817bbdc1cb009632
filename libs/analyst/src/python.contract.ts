import { z } from 'zod';

export const pythonStatusSchema = z
  .object({
    available: z.boolean(),
    reason: z.string().nullable().describe('Why Python is off, and what to do about it'),
  })
  .meta({ id: 'PythonStatus' });
export type PythonStatus = z.infer<typeof pythonStatusSchema>;
