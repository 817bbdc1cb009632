import type { FormField } from '@app/core';
import { z } from 'zod';
import { fieldsOf } from './fields-of.js';
import { unusableForm } from './unusable-form.js';

const MAX_LENGTH = 100_000;

const paramsSchema = z.object({
  mode: z.enum(['form', 'url']).optional(),
  message: z.string(),
  requestedSchema: z.unknown().optional(),
  url: z.string().optional(),
});

/** What another server wants to know. */
export interface FormRequest {
  server_name: string;
  message: string;
  fields: FormField[];
  /** In URL mode, which has no fields. */
  url?: string;
}

/** Reads the params of `elicitation/create`. Throws if they cannot be shown as a form. */
export function formRequestOf(serverName: string, params: unknown): FormRequest {
  const { data } = paramsSchema.safeParse(params);
  if (!data) throw unusableForm({ en: 'the request is malformed', zh: '请求格式有误' });
  if (JSON.stringify(data).length > MAX_LENGTH) throw unusableForm({ en: 'it is too large', zh: '内容过大' });

  const asked = { server_name: serverName, message: data.message };
  return data.mode === 'url'
    ? { ...asked, fields: [], url: webAddress(data.url) }
    : { ...asked, fields: fieldsOf(data.requestedSchema) };
}

/** As a browser reads it, so that a look-alike host shows as punycode and no user name can pose as the host. */
function webAddress(text = ''): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.href;
  throw unusableForm({
    en: 'its link is not a plain http or https address',
    zh: '其链接不是普通的 http 或 https 地址',
  });
}
