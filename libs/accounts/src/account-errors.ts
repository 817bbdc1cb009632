import { AppError } from '@app/core';

export const notLoggedIn = (): AppError =>
  new AppError('not_logged_in', 'NOT_LOGGED_IN', {
    en: 'You are not logged in, or your login has ended. Please log in.',
    zh: '尚未登录或登录已失效，请重新登录。',
  });

export const wrongLogin = (): AppError =>
  new AppError('not_logged_in', 'WRONG_LOGIN', {
    en: 'Wrong username or password.',
    zh: '用户名或密码错误。',
  });

export const wrongPassword = (): AppError =>
  new AppError('bad_input', 'WRONG_PASSWORD', {
    en: 'The current password is wrong.',
    zh: '当前密码不正确。',
  });

export const accountDisabled = (): AppError =>
  new AppError('forbidden', 'ACCOUNT_DISABLED', {
    en: 'This account is disabled. Please contact an admin.',
    zh: '该账号已停用，请联系管理员。',
  });

export const adminOnly = (): AppError =>
  new AppError('forbidden', 'ADMIN_ONLY', { en: 'Only an admin can do this.', zh: '仅管理员可执行此操作。' });

export const readOnlyToken = (): AppError =>
  new AppError('forbidden', 'READ_ONLY_TOKEN', {
    en: 'This token is read-only. Use one with full access for this.',
    zh: '该令牌为只读令牌，此操作需要具有完整权限的令牌。',
  });

export const foreignOrigin = (): AppError =>
  new AppError('forbidden', 'FOREIGN_ORIGIN', {
    en: 'The request came from another site (its Origin is not this server). Behind a proxy, set PUBLIC_URL.',
    zh: '请求来自其他站点（Origin 与本服务器不符）。如使用了反向代理，请设置 PUBLIC_URL。',
  });

export const usernameTaken = (username: string): AppError =>
  new AppError('wrong_state', 'USERNAME_TAKEN', {
    en: `The username ${username} is taken.`,
    zh: `用户名 ${username} 已存在。`,
  });

export const lastAdmin = (): AppError =>
  new AppError('wrong_state', 'LAST_ADMIN', {
    en: 'This is the last admin. Make someone else an admin first.',
    zh: '这是最后一位管理员，请先将其他用户设为管理员。',
  });
