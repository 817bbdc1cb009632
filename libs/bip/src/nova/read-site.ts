import { parseJson } from '@app/core';
import { Parser } from 'htmlparser2';
import { IANAZone } from 'luxon';
import { z } from 'zod';
import type { Site } from './portal.js';
import { pageSizesSchema } from './wire.js';

const CONFIG = /(window\.config|const config)\s*=\s*(?=\{)/;
const TEXT_OR_BRACE = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}]/g;

const userSchema = z
  .object({ name: z.string().nullish(), email: z.string().nullish() })
  .nullish()
  .catch(null);
const configSchema = z.object({
  version: z.string().nullish(),
  userId: z.union([z.string(), z.number()]).nullish(),
  timezone: z.string().nullish(),
  resources: z
    .array(
      z.object({
        uriKey: z.string(),
        label: z.string().nullish(),
        singularLabel: z.string().nullish(),
        searchable: z.boolean().catch(true),
        perPageOptions: pageSizesSchema,
      }),
    )
    .default([]),
});
const pageSchema = z.object({
  props: z.object({ novaConfig: z.unknown().optional(), currentUser: userSchema }),
});

/** Reads any page of Nova, whose script is parsed as JSON and never run. Its login page has a config, but no user. */
export function readSite(html: string): Site | undefined {
  const [, declaration, script = ''] = html.split(CONFIG);
  const props = pageSchema.safeParse(parseJson(pageData(html))).data?.props;
  const json = parseJson(firstObject(script)) ?? props?.novaConfig;
  const config = configSchema.safeParse(json).data;
  if (!config) return undefined;
  const user = props?.currentUser;

  return {
    majorVersion: Number(/\d+/.exec(config.version ?? '')?.[0] ?? (declaration === 'window.config' ? 3 : 4)),
    timeZone: config.timezone && IANAZone.isValidZone(config.timezone) ? config.timezone : 'UTC',
    user: { id: config.userId?.toString() ?? null, name: user?.name ?? null, email: user?.email ?? null },
    resources: config.resources.map(({ uriKey, label, singularLabel, searchable, perPageOptions }) => ({
      key: uriKey,
      label: label ?? uriKey,
      singularLabel: singularLabel ?? label ?? uriKey,
      pageSizes: perPageOptions,
      searchable,
    })),
  };
}

function firstObject(script: string): string | undefined {
  let depth = 0;
  for (const { 0: token, index } of script.matchAll(TEXT_OR_BRACE)) {
    if (token === '{') depth++;
    if (token === '}' && --depth === 0) return script.slice(0, index + 1);
  }
  return undefined;
}

function pageData(html: string): string | undefined {
  let data: string | undefined;
  new Parser({ onopentag: (_, attributes) => (data ??= attributes['data-page']) }).end(html);
  return data;
}
