import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import type { Provider } from '@app/core';
import type { z } from 'zod';
import { endpointVariables, type ProfileName, variables } from './environment.js';
import { type NetworkSettings, networkVariables, noProxyVariables } from './network.js';
import { type OutsideDatabase, passwordsIn, passwordsOf } from './outside-databases.js';
import { WrongSettings } from './wrong-settings.js';

type Environment = Record<string, string | undefined>;

export interface ModelEndpoint {
  baseUrl: string;
  apiKey: string | undefined;
  /** Empty for a server that holds one model and needs no name. */
  model: string;
  profile: ProfileName;
  /** Unset leaves it to the profile. */
  contextTokens: number | undefined;
  timeoutMs: number;
  concurrency: number;
  /** Unset leaves it to the server. `always` is for a model whose replies start inside a thought. */
  thinking: boolean | 'always' | undefined;
}

interface CompanySignIn {
  issuer: string;
  clientId: string;
  clientSecret: string;
  name: string | undefined;
  /** Unset admits everyone whom the provider does. */
  emailDomains: string[] | undefined;
}

export class Settings {
  readonly host: string;
  readonly port: number;
  readonly publicUrl: string | undefined;
  /** How many proxies stand in front, each of which adds to `X-Forwarded-For`. */
  readonly trustedProxies: number;
  readonly shutdownGraceMs: number;
  readonly metricsToken: string | undefined;
  readonly dataDir: string;
  readonly databaseUrl: string | undefined;
  readonly adminPassword: string | undefined;
  readonly companySignIn: CompanySignIn | undefined;
  readonly defaultProvider: Provider | undefined;
  readonly endpoints: Record<Provider, ModelEndpoint | undefined>;
  readonly network: NetworkSettings;
  readonly log: { level: string; retentionDays: number };
  /** Infinity keeps every entry. */
  readonly auditRetentionDays: number;
  readonly query: { timeoutMs: number; memoryMb: number };
  readonly sandbox: {
    /** An interpreter, or `off`. */
    python: string | undefined;
    /** The sandbox service's, which then takes the place of bubblewrap. */
    socket: string | undefined;
    searchPath: string[];
    timeoutMs: number;
    memoryMb: number;
    concurrency: number;
  };
  readonly ekuaibao: {
    /** Unset until all three of its variables are given. */
    tenant: { baseUrl: string; appKey: string; appSecurity: string } | undefined;
    /** Those of the three that are not. */
    missing: string[];
    /** Only `atrium demo` sets it. No variable can. */
    simulated: boolean;
    timeZone: string;
    timeoutMs: number;
    cacheMs: number;
  };
  readonly bip: {
    /** Unset until `BIP_BASE_URL` is given. */
    origin: string | undefined;
    /** Where Nova's pages are, with no slash at its end. */
    novaPath: string;
    simulated: boolean;
    maxRows: number;
    timeoutMs: number;
    /** How many pages of one list are fetched at once. */
    concurrency: number;
  };
  /** The first is the default. */
  readonly contextRoots: string[];
  readonly contextDatabases: OutsideDatabase[];
  /** Each is a host, with a port or for any port. */
  readonly contextCallbackHosts: string[];
  readonly mcp: {
    allowInternalData: boolean;
    clientDocumentHosts: 'public' | string[];
    serversFile: string;
    waitMs: number;
  };
  readonly tasks: { concurrency: number; queueLimit: number };
  /** Infinity where there is no limit. */
  readonly userLimits: { storageBytes: number; runningTasks: number; dailyTokens: number };
  /** Infinity keeps everything. */
  readonly purgeAfterDays: number;

  constructor(environment: Environment, { simulated = false } = {}) {
    const env = read(variables, environment);
    this.host = env.HOST;
    this.port = env.PORT;
    this.publicUrl = env.PUBLIC_URL?.replace(/\/+$/, '');
    this.trustedProxies = env.TRUST_PROXY;
    this.shutdownGraceMs = env.SHUTDOWN_GRACE_S * 1000;
    this.metricsToken = env.METRICS_TOKEN;
    this.dataDir = resolve(env.DATA_DIR);
    this.databaseUrl = env.DATABASE_URL;
    this.adminPassword = env.ADMIN_PASSWORD;
    this.companySignIn = readCompanySignIn(env);
    this.defaultProvider = env.LLM_PROVIDER;
    this.endpoints = {
      internal: readEndpoint(environment, 'LLM_INTERNAL_'),
      external: readEndpoint(environment, 'LLM_EXTERNAL_'),
    };
    this.network = readNetwork(environment);
    this.log = { level: env.LOG_LEVEL, retentionDays: env.LOG_RETENTION_DAYS };
    this.auditRetentionDays = env.AUDIT_RETENTION_DAYS;
    this.query = { timeoutMs: env.QUERY_TIMEOUT_S * 1000, memoryMb: env.QUERY_MEMORY_MB };
    this.sandbox = {
      python: env.SANDBOX_PYTHON,
      socket: env.SANDBOX_SOCKET,
      searchPath: (environment.PATH ?? '').split(delimiter).filter(Boolean),
      timeoutMs: env.SANDBOX_TIMEOUT_S * 1000,
      memoryMb: env.SANDBOX_MEMORY_MB,
      concurrency: env.SANDBOX_CONCURRENCY,
    };
    const { EKUAIBAO_BASE_URL: baseUrl, EKUAIBAO_APP_KEY: appKey, EKUAIBAO_APP_SECURITY: appSecurity } = env;
    this.ekuaibao = {
      tenant: baseUrl && appKey && appSecurity ? { baseUrl, appKey, appSecurity } : undefined,
      simulated,
      missing: (['EKUAIBAO_BASE_URL', 'EKUAIBAO_APP_KEY', 'EKUAIBAO_APP_SECURITY'] as const).filter(
        (name) => !env[name],
      ),
      timeZone: env.EKUAIBAO_TIME_ZONE,
      timeoutMs: env.EKUAIBAO_TIMEOUT_S * 1000,
      cacheMs: env.EKUAIBAO_CACHE_S * 1000,
    };
    this.bip = {
      origin: env.BIP_BASE_URL && new URL(env.BIP_BASE_URL).origin,
      novaPath: env.BIP_NOVA_PATH.replace(/\/$/, ''),
      simulated,
      maxRows: env.BIP_MAX_ROWS,
      timeoutMs: env.BIP_TIMEOUT_S * 1000,
      concurrency: env.BIP_CONCURRENCY,
    };
    this.contextRoots = env.CONTEXT_ROOTS.split(delimiter)
      .filter(Boolean)
      .map((root) => resolve(root));
    this.contextCallbackHosts = env.CONTEXT_CALLBACK_HOSTS;
    this.contextDatabases = env.CONTEXT_DATABASES;
    this.mcp = {
      allowInternalData: env.MCP_ALLOW_INTERNAL_DATA,
      clientDocumentHosts: env.MCP_CLIENT_DOCUMENT_HOSTS,
      serversFile: resolve(env.MCP_SERVERS_FILE ?? join(this.dataDir, 'mcp-servers.json')),
      waitMs: env.MCP_WAIT_S * 1000,
    };
    this.tasks = { concurrency: env.TASK_CONCURRENCY, queueLimit: env.TASK_QUEUE_LIMIT };
    this.userLimits = {
      storageBytes: env.USER_STORAGE_MB * 2 ** 20,
      runningTasks: env.USER_RUNNING_TASKS,
      dailyTokens: env.USER_DAILY_TOKENS,
    };
    this.purgeAfterDays = env.PURGE_AFTER_DAYS;
  }

  /** Reads `.env` in the working directory, then the environment, then `overrides`. The later one wins. */
  static load(overrides: Environment = {}, options?: { simulated: boolean }): Settings {
    const file = existsSync('.env') ? parseEnv(readFileSync('.env', 'utf8')) : {};
    return new Settings({ ...file, ...process.env, ...overrides }, options);
  }

  /** Every configured value that must stay out of logs and replies. */
  get secrets(): string[] {
    const endpoints = [this.endpoints.internal, this.endpoints.external];
    const addresses = [
      this.databaseUrl,
      this.ekuaibao.tenant?.baseUrl,
      ...endpoints.map((endpoint) => endpoint?.baseUrl),
    ];
    return [
      this.adminPassword,
      this.metricsToken,
      this.companySignIn?.clientSecret,
      this.ekuaibao.tenant?.appSecurity,
      ...endpoints.map((endpoint) => endpoint?.apiKey),
      ...addresses.flatMap((address) => (address ? passwordsIn(address) : [])),
      ...[this.network.httpProxy, this.network.httpsProxy].flatMap((proxy) => proxy?.secrets),
      ...this.contextDatabases.flatMap(passwordsOf),
    ].filter((secret): secret is string => Boolean(secret));
  }
}

function readCompanySignIn(env: z.infer<typeof variables>): CompanySignIn | undefined {
  const { OIDC_ISSUER: issuer, OIDC_CLIENT_ID: clientId, OIDC_CLIENT_SECRET: clientSecret } = env;
  if (issuer && clientId && clientSecret)
    return { issuer, clientId, clientSecret, name: env.OIDC_NAME, emailDomains: env.OIDC_EMAIL_DOMAINS };
  if (!issuer && !clientId && !clientSecret) return undefined;
  const names = ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET'] as const;
  const missing = names.filter((name) => !env[name]);
  throw new WrongSettings([{ text: `${missing.join(', ')}: needed for company sign-in`, names }]);
}

/** A name in lower case wins, as in curl. */
function readNetwork(environment: Environment): NetworkSettings {
  const env = read(networkVariables, environment);
  const httpProxy = env.http_proxy ?? env.HTTP_PROXY;
  const httpsProxy = env.https_proxy ?? env.HTTPS_PROXY;
  // With no proxy, NO_PROXY is meant for other programs, and may be in their dialect.
  const { no_proxy, NO_PROXY } = read(noProxyVariables, httpProxy || httpsProxy ? environment : {});
  return { authorities: env.NODE_EXTRA_CA_CERTS, httpProxy, httpsProxy, direct: no_proxy ?? NO_PROXY ?? [] };
}

function readEndpoint(environment: Environment, prefix: string): ModelEndpoint | undefined {
  const env = read(endpointVariables, environment, prefix);
  if (!env.BASE_URL) return undefined;
  return {
    baseUrl: env.BASE_URL,
    apiKey: env.API_KEY,
    model: env.MODEL,
    profile: env.PROFILE,
    contextTokens: env.CONTEXT_TOKENS,
    timeoutMs: env.TIMEOUT_S * 1000,
    concurrency: env.CONCURRENCY,
    thinking: env.THINKING,
  };
}

function read<Schema extends z.ZodObject>(
  schema: Schema,
  environment: Environment,
  prefix = '',
): z.infer<Schema> {
  // docker compose passes an unset variable as an empty one.
  const values = Object.keys(schema.shape).map((name) => [name, environment[prefix + name] || undefined]);
  const parsed = schema.safeParse(Object.fromEntries(values));
  if (parsed.success) return parsed.data;

  throw new WrongSettings(
    parsed.error.issues.map(({ path, message }) => {
      const name = prefix + String(path[0]);
      return { text: `${name}: ${message}`, names: [name] };
    }),
  );
}
