import { idSchema, optionalText, textSchema, timeSchema } from '@app/core/core.contract.js';
import { z } from 'zod';

const usernameSchema = textSchema(64).regex(
  /^[\p{L}\p{N}._@-]+$/u,
  'may hold only letters, digits and . _ @ -',
);

// bcrypt ignores whatever follows 72 bytes, so a longer password would be weaker than it looks.
export const passwordSchema = z
  .string()
  .min(8)
  .refine((password) => new TextEncoder().encode(password).length <= 72, 'must be at most 72 bytes long');

export const loginSchema = z.object({ username: textSchema(200), password: z.string().max(1000) });
export type Login = z.infer<typeof loginSchema>;

export const loginReplySchema = z.object({
  ok: z.literal(true),
  username: z.string(),
  display_name: z.string(),
});
export type LoginReply = z.infer<typeof loginReplySchema>;

export const profileSchema = z
  .object({
    id: idSchema,
    username: z.string(),
    display_name: z.string(),
    is_admin: z.boolean(),
    has_password: z.boolean(),
    company_sign_in: z.boolean().describe('Whether a company account signs in as this user'),
  })
  .meta({ id: 'Profile' });
export type Profile = z.infer<typeof profileSchema>;

export const passwordChangeSchema = z.object({
  current_password: z.string().max(1000),
  new_password: passwordSchema,
});
export type PasswordChange = z.infer<typeof passwordChangeSchema>;

export const newTokenSchema = z.object({
  name: textSchema(100),
  read_only: z.boolean().default(false).describe('Allows only the routes and MCP tools that change nothing'),
});
export type NewToken = z.infer<typeof newTokenSchema>;

export const issuedTokenSchema = z.object({ id: idSchema, token: z.string() });
export type IssuedToken = z.infer<typeof issuedTokenSchema>;

export const tokenSchema = z
  .object({
    id: idSchema,
    name: z.string(),
    read_only: z.boolean(),
    created_at: timeSchema,
    last_used_at: timeSchema.nullable(),
  })
  .meta({ id: 'Token' });
export type Token = z.infer<typeof tokenSchema>;

export const consentSchema = z.object({
  client_name: z.string().describe('What the app calls itself, which nobody has checked'),
  client_host: z.string().nullable().describe('The host of its metadata document, if it has one'),
  redirect_host: z.string().describe('Where the access is sent'),
});
export type Consent = z.infer<typeof consentSchema>;

export const consentAnswerSchema = z.object({ allow: z.boolean(), read_only: z.boolean().default(false) });
export type ConsentAnswer = z.infer<typeof consentAnswerSchema>;

export const consentReplySchema = z.object({ redirect_to: z.string() });
export type ConsentReply = z.infer<typeof consentReplySchema>;

export const userSchema = profileSchema
  .extend({ is_active: z.boolean(), online: z.boolean(), ekuaibao_staff: z.string().nullable() })
  .meta({ id: 'User' });
export type UserView = z.infer<typeof userSchema>;

export const userChangeSchema = z.strictObject({
  password: passwordSchema.optional(),
  display_name: optionalText(100),
  is_admin: z.boolean().optional(),
  ekuaibao_staff: z.union([textSchema(200), z.literal('').transform(() => null)]).nullish(),
});
export type UserChange = z.infer<typeof userChangeSchema>;

export const newUserSchema = userChangeSchema.extend({ username: usernameSchema, password: passwordSchema });
export type NewUser = z.infer<typeof newUserSchema>;

export const createdUserSchema = z.object({ id: idSchema, username: z.string() });
export type CreatedUser = z.infer<typeof createdUserSchema>;

export const userImportSchema = z.object({
  csv: z
    .string()
    .describe(
      'A header line, then one user a line: username, and any of password, display_name, is_admin, ekuaibao_staff',
    ),
});
export type UserImport = z.infer<typeof userImportSchema>;

export const importedUserSchema = createdUserSchema.extend({
  password: z.string().optional().describe('Given once, when Atrium made the password'),
});
export type ImportedUser = z.infer<typeof importedUserSchema>;

export const toggledUserSchema = z.object({ id: idSchema, is_active: z.boolean() });
export type ToggledUser = z.infer<typeof toggledUserSchema>;
