import { isIP } from 'node:net';
import { z } from 'zod';
import { outsideDatabases } from './outside-databases.js';

export const PROFILE_NAMES = [
  'openai-compatible',
  'deepseek',
  'openrouter',
  'dashscope',
  'vllm',
  'sglang',
  'llama.cpp',
  'ollama',
] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

function whole(min: number, max = 1_000_000_000): z.ZodCoercedNumber {
  const rule = { error: `must be a whole number from ${min} to ${max}`, abort: true };
  return z.coerce.number(rule).int(rule).min(min, rule).max(max, rule);
}
/** `off` becomes Infinity. A zero is refused, since some would mean "nothing" by it and others "no limit". */
const limit = (max?: number): z.ZodType<number> =>
  z.union(
    [z.literal('off').transform(() => Infinity), whole(1, max)],
    'must be a whole number from 1 on, or off',
  );
const IN_SECONDS = 'must be a number of seconds, above 0 and up to 86400';
const seconds = z.coerce.number(IN_SECONDS).positive(IN_SECONDS).max(86_400, IN_SECONDS);
const webAddress = z.url({
  protocol: /^https?$/,
  error: 'must be an address that starts with http:// or https://',
});
const DATABASE_URL_RULE = 'must be postgres://user@host:port/database, with any password %-encoded';
const HOST_LIST = /^[\w.:[\]-]+(\s*,\s*[\w.:[\]-]+)*$/;
const documentHosts = z
  .string()
  .toLowerCase()
  .regex(HOST_LIST, 'must be public, none, or hosts separated by commas')
  .transform((text) => {
    if (text === 'public') return text;
    return text === 'none' ? [] : text.split(/\s*,\s*/);
  });

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** One model endpoint. Each name follows `LLM_INTERNAL_` or `LLM_EXTERNAL_`. */
export const endpointVariables = z.object({
  BASE_URL: webAddress.optional(),
  API_KEY: z.string().optional(),
  MODEL: z.string().default(''),
  PROFILE: z.enum(PROFILE_NAMES).default('openai-compatible'),
  CONTEXT_TOKENS: whole(2048).optional(),
  TIMEOUT_S: seconds.default(180),
  CONCURRENCY: whole(1).default(8),
  THINKING: z.union([z.stringbool(), z.literal('always')], 'must be on, off or always').optional(),
});

export const variables = z.object({
  HOST: z
    .string()
    .refine(
      (host) => isIP(host) || /^[\w.-]+$/.test(host),
      'must be an address or a name alone, such as 0.0.0.0',
    )
    .default('127.0.0.1'),
  PORT: whole(0, 65_535).default(7860),
  PUBLIC_URL: webAddress.optional(),
  TRUST_PROXY: z
    .string()
    .regex(/^\d$/, 'must be the number of proxies in front of Atrium, such as 1')
    .transform(Number)
    .default(0),
  SHUTDOWN_GRACE_S: z.coerce.number().min(0).max(3600).default(20),
  METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, 'must be at least 16 characters of ASCII, with no space')
    .optional(),
  DATA_DIR: z.string().default('./data'),
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: DATABASE_URL_RULE, abort: true })
    // A bare / or # in the password would turn a part of it into the port, which errors quote.
    .refine((url) => !(new URL(url).pathname + new URL(url).hash).includes('@'), DATABASE_URL_RULE)
    .optional(),
  ADMIN_PASSWORD: z.string().optional(),
  OIDC_ISSUER: webAddress
    .refine(
      (address) => !/[?#@]|\/\.well-known\//.test(address),
      'must be the issuer alone, with no /.well-known/ or query',
    )
    .optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_NAME: z.string().max(40).optional(),
  OIDC_EMAIL_DOMAINS: z
    .string()
    .toLowerCase()
    .regex(/^[\w.-]+(\s*,\s*[\w.-]+)*$/, 'must be domains separated by commas, such as example.com')
    .transform((text) => text.split(/\s*,\s*/))
    .optional(),
  LLM_PROVIDER: z.enum(['internal', 'external']).optional(),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  LOG_RETENTION_DAYS: whole(1, 36_500).default(30),
  AUDIT_RETENTION_DAYS: limit(36_500).default(365),
  QUERY_TIMEOUT_S: seconds.default(20),
  QUERY_MEMORY_MB: whole(256).default(1024),
  SANDBOX_PYTHON: z.string().optional(),
  // Linux cuts a longer one short.
  SANDBOX_SOCKET: z
    .string()
    .refine((path) => Buffer.byteLength(path) <= 107, 'must be a path of at most 107 bytes')
    .optional(),
  SANDBOX_TIMEOUT_S: seconds.default(30),
  SANDBOX_MEMORY_MB: whole(1024).default(2048),
  SANDBOX_CONCURRENCY: whole(1).default(8),
  EKUAIBAO_BASE_URL: webAddress.optional(),
  EKUAIBAO_APP_KEY: z.string().optional(),
  EKUAIBAO_APP_SECURITY: z.string().optional(),
  EKUAIBAO_TIME_ZONE: z
    .string()
    .refine(isTimeZone, 'must be a time zone, such as Asia/Shanghai')
    .default('Asia/Shanghai'),
  EKUAIBAO_TIMEOUT_S: seconds.default(20),
  EKUAIBAO_CACHE_S: seconds.default(300),
  BIP_BASE_URL: webAddress.optional(),
  BIP_NOVA_PATH: z
    .string()
    .regex(/^\/([\w-]+\/?)*$/, 'must be a path, such as /nova')
    .default('/nova'),
  BIP_MAX_ROWS: whole(1).default(20_000),
  BIP_TIMEOUT_S: seconds.default(20),
  BIP_CONCURRENCY: whole(1, 16).default(6),
  CONTEXT_DATABASES: outsideDatabases.default([]),
  CONTEXT_ROOTS: z.string().default(''),
  CONTEXT_CALLBACK_HOSTS: z
    .string()
    .toLowerCase()
    .regex(HOST_LIST, 'must be hosts separated by commas, such as tools.example.com:9000')
    .transform((text) => text.split(/\s*,\s*/))
    .default([]),
  MCP_ALLOW_INTERNAL_DATA: z.stringbool().default(false),
  MCP_CLIENT_DOCUMENT_HOSTS: documentHosts.default('public'),
  MCP_SERVERS_FILE: z.string().optional(),
  MCP_WAIT_S: seconds.default(50),
  TASK_CONCURRENCY: whole(1).default(64),
  TASK_QUEUE_LIMIT: whole(1).default(500),
  USER_STORAGE_MB: limit().default(Infinity),
  USER_RUNNING_TASKS: limit().default(10),
  USER_DAILY_TOKENS: limit(Number.MAX_SAFE_INTEGER).default(Infinity),
  PURGE_AFTER_DAYS: limit(36_500).default(30),
});
