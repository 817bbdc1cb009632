import { AppError, type ErrorKind, type Phrase } from '@app/core';

/** A failure with facts for a program, which a response carries as `error.details`. */
export class ContextError extends AppError {
  constructor(
    kind: ErrorKind,
    code: string,
    text: Phrase,
    readonly details: Record<string, unknown> = {},
  ) {
    super(kind, code, text);
  }
}

export function invalidMessage({ en, zh }: Phrase): ContextError {
  return new ContextError('bad_input', 'INVALID_MESSAGE', {
    en: `This is not a context request: ${en}.`,
    zh: `这不是有效的上下文请求：${zh}。`,
  });
}

export function unknownMethod(method: string, availableMethods: string[]): ContextError {
  const text = {
    en: `There is no method ${method}. The methods are ${availableMethods.join(', ')}.`,
    zh: `没有方法 ${method}。可用的方法：${availableMethods.join('、')}。`,
  };
  return new ContextError('bad_input', 'UNKNOWN_METHOD', text, { availableMethods });
}

export function unknownType(type: string, availableTypes: string[]): ContextError {
  const text = {
    en: `There is no context type "${type}". The types are ${availableTypes.join(', ')}.`,
    zh: `没有上下文类型“${type}”。可用的类型：${availableTypes.join('、')}。`,
  };
  return new ContextError('bad_input', 'UNKNOWN_CONTEXT_TYPE', text, { availableTypes });
}

export function permissionDenied(missingPermissions: string[]): ContextError {
  const text = {
    en: `You have no permission for this context: ${missingPermissions.join(', ')}. An admin can grant it.`,
    zh: `你没有以下上下文的权限：${missingPermissions.join('、')}。可请管理员授予。`,
  };
  return new ContextError('forbidden', 'PERMISSION_DENIED', text, { missingPermissions });
}

export function checkLimit(code: string, field: string, requested: number, limit: number): void {
  if (requested <= limit) return;
  const text = {
    en: `${field} is limited to ${limit}, and this request has ${requested}.`,
    zh: `${field} 的上限是 ${limit}，而此请求为 ${requested}。`,
  };
  throw new ContextError('bad_input', code, text, { field, limit, requested });
}

export function contextNotFound(contextId: string, availableContexts: string[]): ContextError {
  const text = {
    en: 'The context was not found. It may have expired: get a new one.',
    zh: '未找到该上下文。它可能已过期，请重新获取。',
  };
  return new ContextError('not_found', 'CONTEXT_NOT_FOUND', text, { contextId, availableContexts });
}

export function invalidUpdate(path: string, { en, zh }: Phrase): ContextError {
  const text = {
    en: `${path}: ${en}. No update was applied.`,
    zh: `${path}：${zh}。所有更新均未应用。`,
  };
  return new ContextError('bad_input', 'INVALID_UPDATE', text, { path });
}

export function busy(): ContextError {
  return new ContextError('too_fast', 'CONTEXT_BUSY', {
    en: 'Too many requests for context are waiting. Try again in a moment.',
    zh: '等待中的上下文请求过多，请稍后重试。',
  });
}

export function pastDeadline(): ContextError {
  return new ContextError('outside_failure', 'PROVIDER_TIMEOUT', {
    en: 'The provider did not answer in time.',
    zh: '提供者未能按时响应。',
  });
}

export function connectionClosed(): ContextError {
  return new ContextError('wrong_state', 'CANCELLED', {
    en: 'The connection was closed.',
    zh: '连接已关闭。',
  });
}
