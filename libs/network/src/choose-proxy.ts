import { BlockList, isIP } from 'node:net';
import type { DirectHosts, NetworkSettings, ProxyServer } from '@app/config';

const THIS_MACHINE = new BlockList();
THIS_MACHINE.addSubnet('127.0.0.0', 8);
THIS_MACHINE.addAddress('0.0.0.0');
THIS_MACHINE.addRange('::', '::1', 'ipv6');

const LOOPBACK: DirectHosts[] = ['localhost', THIS_MACHINE].map((hosts) => ({ hosts, port: undefined }));

export const isSecure = ({ protocol }: URL): boolean => protocol === 'https:' || protocol === 'wss:';
export const portOf = (url: URL): number => Number(url.port) || (isSecure(url) ? 443 : 80);
export const bareHost = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '');

/** Goes by the address as it is written. No name is looked up, since only the proxy may know it. */
export function chooseProxy(url: URL, settings: NetworkSettings): ProxyServer | undefined {
  const proxy = isSecure(url) ? settings.httpsProxy : settings.httpProxy;
  return proxy && ![...LOOPBACK, ...settings.direct].some((entry) => covers(entry, url)) ? proxy : undefined;
}

function covers({ hosts, port }: DirectHosts, url: URL): boolean {
  if (port && port !== portOf(url)) return false;
  const host = bareHost(url).replace(/\.$/, '');
  if (typeof hosts === 'string') return hosts === '*' || `.${host}`.endsWith(`.${hosts}`);
  return isIP(host) > 0 && hosts.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
}
