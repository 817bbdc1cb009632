import { idSchema, leftOutSchema } from '@app/core/core.contract.js';
import { fileDetailSchema, fileNameSchema, fileSchema } from '@app/files/files.contract.js';
import { z } from 'zod';

export const fileListSchema = z.object({ files: z.array(fileSchema), left_out: leftOutSchema });
export type FileList = z.infer<typeof fileListSchema>;

export const fileChoiceSchema = z.object({
  file_id: idSchema.describe('The `id` from list_files or upload_file'),
});
export type FileChoice = z.infer<typeof fileChoiceSchema>;

export const fileDescriptionSchema = fileDetailSchema.extend({ left_out: leftOutSchema });
export type FileDescription = z.infer<typeof fileDescriptionSchema>;

export const inlineFileSchema = z
  .object({
    name: fileNameSchema.describe('With its ending, such as sales.xlsx or orders.csv'),
    content_base64: z
      .string()
      .transform((lines) => lines.replace(/\s/g, ''))
      .pipe(z.base64('must be padded base64, with no data: prefix'))
      .optional()
      .describe("The file's bytes in base64, as a program encoded them"),
    content_text: z.string().optional().describe('For CSV or TSV: its text, in place of `content_base64`'),
  })
  .refine(
    ({ content_base64, content_text }) => (content_base64 === undefined) !== (content_text === undefined),
    'give either content_base64 or content_text',
  );
export type InlineFile = z.infer<typeof inlineFileSchema>;
