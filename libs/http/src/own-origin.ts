import { isIP } from 'node:net';
import { AppError } from '@app/core';
import type { Request } from 'express';

/**
 * The origin at which this request reached Atrium. A name other than localhost must be that of `PUBLIC_URL`,
 * since any site can point its own name at this machine (DNS rebinding).
 */
export function ownOrigin(request: Request, publicUrl: string | undefined): string {
  const reached = URL.parse(`http://${request.headers.host ?? ''}`);
  const name = reached?.hostname.replace(/^\[|\]$/g, '') ?? '';
  const published = publicUrl ? new URL(publicUrl) : undefined;
  if (published && reached?.hostname === published.hostname) return published.origin;
  if (reached && (name === 'localhost' || isIP(name))) return published?.origin ?? reached.origin;
  throw new AppError('forbidden', 'UNKNOWN_HOST', {
    en: 'Atrium does not know the name that it was reached by. An admin can set PUBLIC_URL to this address.',
    zh: 'Atrium 不认识此访问地址。管理员可将 PUBLIC_URL 设为该地址。',
  });
}
