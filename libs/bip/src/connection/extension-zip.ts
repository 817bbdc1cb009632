import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { zipArchive } from '@app/compute';
import { installedPath, VERSION } from '@app/core';
import { BIP_COOKIES, SESSION_COOKIE } from './cookies.js';

const SOURCES = ['background.js', 'pairing.js', 'popup.html', 'popup.js', 'texts.js'];

interface Addresses {
  /** Atrium's origin. */
  atrium: string;
  /** Where the portal's pages are. */
  portal: string;
}

/** The files of apps/extension, with the two that tie them to this installation. */
export async function extensionZip(addresses: Addresses): Promise<Buffer> {
  const installation = { ...addresses, cookieNames: BIP_COOKIES, sessionCookie: SESSION_COOKIE.source };
  const files: Record<string, string[]> = {
    'manifest.json': [JSON.stringify(manifest(addresses), null, 2)],
    'installation.js': [`export default ${JSON.stringify(installation, null, 2)};\n`],
  };
  for (const name of SOURCES) files[name] = [await readFile(installedPath(`apps/extension/${name}`), 'utf8')];
  return buffer(zipArchive(files));
}

function manifest({ atrium, portal }: Addresses): object {
  const { protocol, hostname, port } = new URL(atrium);
  // With no port, a pattern would cover every port of the host.
  const atriumPages = `${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`;
  return {
    manifest_version: 3,
    name: 'Atrium · BIP',
    description: 'Keeps Atrium connected to your college portal. 让 Atrium 与学院门户保持连接。',
    version: VERSION.replace(/[-+].*/, ''),
    permissions: ['cookies', 'storage'],
    // Chrome takes a cookie to have no port, and to belong to http unless it is marked Secure.
    host_permissions: [`*://${new URL(portal).hostname}/*`, atriumPages],
    background: { service_worker: 'background.js', type: 'module' },
    content_scripts: [{ matches: [atriumPages], js: ['pairing.js'], run_at: 'document_start' }],
    action: { default_popup: 'popup.html' },
  };
}
