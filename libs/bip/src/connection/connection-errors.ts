import type { Settings } from '@app/config';
import { AppError } from '@app/core';
import { notConfigured } from '../nova/failures.js';

const SESSION_REQUIRED = 'BIP_SESSION_REQUIRED';

export function portalOrigin({ bip: { origin } }: Settings): string {
  if (!origin) throw notConfigured();
  return origin;
}

export const isRefusal = (error: unknown): boolean =>
  error instanceof AppError && error.code === SESSION_REQUIRED;

export const loginRefused = (): AppError =>
  new AppError('wrong_state', SESSION_REQUIRED, {
    en: 'The college portal does not accept this login. Log in there again, and reconnect with a fresh copy.',
    zh: '学院门户不接受此登录信息。请重新登录学院门户，再复制新的内容重新连接。',
  });

export const anotherPerson = (): AppError =>
  new AppError('wrong_state', 'BIP_ANOTHER_PERSON', {
    en: 'Someone else is logged in to the college portal in this browser. To use their login, disconnect in Atrium and pair again.',
    zh: '此浏览器中登录学院门户的是另一个人。如需改用该账号，请先在 Atrium 中断开连接，再重新配对。',
  });
