import { AppError, clip, type Phrase } from '@app/core';

export const sessionRequired = (): AppError =>
  new AppError('wrong_state', 'BIP_SESSION_REQUIRED', {
    en: 'Your login to the college portal is missing or has expired. Log in to the portal, then reconnect it to Atrium.',
    zh: '学院门户的登录不存在或已过期。请先登录门户，再重新连接到 Atrium。',
  });

export const notConfigured = (): AppError =>
  new AppError('not_configured', 'BIP_NOT_CONFIGURED', {
    en: 'The college portal is not set up. An admin must set BIP_BASE_URL.',
    zh: '尚未配置学院门户，请管理员设置 BIP_BASE_URL。',
  });

export const notAllowed = (path: string): AppError =>
  new AppError('forbidden', 'BIP_NOT_ALLOWED', {
    en: `You are logged in to the college portal, but are not allowed to see ${path}.`,
    zh: `你已登录学院门户，但无权查看 ${path}。`,
  });

export const notOnPortal = (path: string): AppError =>
  new AppError('not_found', 'BIP_NOT_FOUND', {
    en: `${clip(path, 200)} was not found on the college portal.`,
    zh: `学院门户上未找到 ${clip(path, 200)}。`,
  });

export const tooFast = (): AppError =>
  new AppError('too_fast', 'BIP_TOO_FAST', {
    en: 'The college portal is getting too many requests. Wait a little, then try again.',
    zh: '学院门户收到的请求过多，请稍后再试。',
  });

export const portalFailed = (why: Phrase): AppError =>
  new AppError('outside_failure', 'BIP_FAILED', {
    en: `The college portal failed: ${why.en}.`,
    zh: `学院门户出错：${why.zh}。`,
  });

export const unreadable = (): AppError =>
  portalFailed({ en: 'its reply could not be read', zh: '无法识别其响应' });

export const unusableField = (resource: string, field: string, usable: string[]): AppError =>
  new AppError('bad_input', 'BIP_UNUSABLE_FIELD', {
    en: `The portal's list of ${resource} does not show "${field}", and no filter of the portal settles this condition. The list shows: ${usable.join(', ')}.`,
    zh: `门户的 ${resource} 列表不显示“${field}”，门户的筛选器也无法判断此条件。列表显示的字段：${usable.join('、')}。`,
  });

export const unusableBound = (field: string, bound: string | number): AppError =>
  new AppError('bad_input', 'BIP_UNUSABLE_BOUND', {
    en: `"${bound}" cannot be compared with ${field}. Write a number in digits, and a date as 2031-02-14.`,
    zh: `“${bound}”无法与 ${field} 比较。数字请用阿拉伯数字，日期请写成 2031-02-14。`,
  });

export const isOfKind = (error: unknown, ...kinds: AppError['kind'][]): boolean =>
  error instanceof AppError && kinds.includes(error.kind);

/** For a request that a question can do without. An expired login and a 429 still end it. */
export const ifUnavailable =
  <Value>(instead: Value) =>
  (error: unknown): Value => {
    if (isOfKind(error, 'forbidden', 'not_found', 'outside_failure')) return instead;
    throw error;
  };
