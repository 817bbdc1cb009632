import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { BlockList, isIP } from 'node:net';
import { unescape } from 'node:querystring';
import { z } from 'zod';

export interface ProxyServer {
  /** The variable that named it, in the case in which it was written. */
  setting: string;
  origin: string;
  /** Its user and password, as HTTP Basic sends them. */
  login: string | undefined;
  secrets: string[];
}

/** One entry of `NO_PROXY`: a domain with its subdomains, where `*` is all of them, or a range of addresses. */
export interface DirectHosts {
  hosts: string | BlockList;
  port: number | undefined;
}

export interface NetworkSettings {
  /** The PEM certificates that are trusted beside the usual ones. */
  authorities: string[];
  httpProxy: ProxyServer | undefined;
  httpsProxy: ProxyServer | undefined;
  direct: DirectHosts[];
}

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

function refuse(context: z.RefinementCtx, message: string): never {
  context.addIssue({ code: 'custom', message });
  return z.NEVER;
}

const authorities = z.string().transform((path, context) => {
  try {
    const found = readFileSync(path, 'utf8').match(CERTIFICATE);
    if (!found) return refuse(context, `${path} holds no certificate in PEM`);
    return found.map((pem) => new X509Certificate(pem).toString());
  } catch (error) {
    return refuse(context, `${path} cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
});

// The value is never quoted, since it may hold a password.
const proxy = (setting: string): z.ZodOptional<z.ZodType<ProxyServer>> =>
  z
    .string()
    .transform((text, context) => {
      const url = URL.parse(text.includes('://') ? text : `http://${text}`);
      if (!url || !/^https?:$/.test(url.protocol) || url.pathname + url.search + url.hash !== '/')
        return refuse(context, 'must be http://host:port or https://host:port, with any login %-encoded');
      const { origin, username, password } = url;
      const login = username
        ? Buffer.from(unescape(`${username}:${password}`)).toString('base64')
        : undefined;
      return { setting, origin, login, secrets: [password, unescape(password), login ?? ''] };
    })
    .optional();

const directHosts = z
  .string()
  .transform((text, context) =>
    (text.toLowerCase().match(/[^\s,]+/g) ?? []).map(
      (entry) =>
        readEntry(entry) ?? refuse(context, `"${entry}" is no domain, address or range such as 10.0.0.0/8`),
    ),
  );

function readEntry(entry: string): DirectHosts | undefined {
  const [, host = entry, port] = /^([^:]+|\[.+\]):(\d+)$/.exec(entry) ?? [];
  const hosts = /^(\*|(\*?\.)?[\w-]+(\.[\w-]+)*\.?)$/.test(host) && !isIP(host) ? domain(host) : range(host);
  return hosts ? { hosts, port: port ? Number(port) : undefined } : undefined;
}

const domain = (host: string): string => host.replace(/^\*?\.|\.$/g, '');

function range(host: string): BlockList | undefined {
  const [, address = '', prefix] = /^\[?([\da-f.:]+)\]?(?:\/(\d+))?$/.exec(host) ?? [];
  const bits = isIP(address) === 6 ? 128 : 32;
  if (!isIP(address) || Number(prefix) > bits) return undefined;
  const list = new BlockList();
  list.addSubnet(address, Number(prefix ?? bits), bits === 128 ? 'ipv6' : 'ipv4');
  return list;
}

export const networkVariables = z.object({
  NODE_EXTRA_CA_CERTS: authorities.default([]),
  HTTP_PROXY: proxy('HTTP_PROXY'),
  http_proxy: proxy('http_proxy'),
  HTTPS_PROXY: proxy('HTTPS_PROXY'),
  https_proxy: proxy('https_proxy'),
});

export const noProxyVariables = z.object({
  NO_PROXY: directHosts.optional(),
  no_proxy: directHosts.optional(),
});
