import type { Settings } from '@app/config';
import type { CookieOptions } from 'express';
import { LOGIN_LIFETIME_MS } from './credentials.service.js';

export const loginCookieOptions = ({ publicUrl }: Settings): CookieOptions => ({
  httpOnly: true,
  sameSite: 'lax',
  secure: publicUrl?.startsWith('https:'),
  maxAge: LOGIN_LIFETIME_MS,
});
