import type { Phrase } from '@app/core';
import { ContextError } from '../protocol/context-errors.js';

export function nowhereToNotify(): ContextError {
  return new ContextError('bad_input', 'CALLBACK_REQUIRED', {
    en: 'Notifications need somewhere to go. Subscribe over the WebSocket /api/context/ws, or give a callback.',
    zh: '通知需要接收方。请通过 WebSocket /api/context/ws 订阅，或提供 callback。',
  });
}

export function nothingToWatch(types: string[]): ContextError {
  return new ContextError('bad_input', 'NOTHING_TO_WATCH', {
    en: `There are no such events for ${types.join(', ')}.`,
    zh: `${types.join('、')} 没有此类事件。`,
  });
}

export function callbackNotAllowed(host: string): ContextError {
  return new ContextError('forbidden', 'CALLBACK_NOT_ALLOWED', {
    en: `Callbacks to ${host} are not allowed. An admin can add it to CONTEXT_CALLBACK_HOSTS.`,
    zh: `不允许回调 ${host}。管理员可将其加入 CONTEXT_CALLBACK_HOSTS。`,
  });
}

export function callbackFailed(host: string, cause: Phrase): ContextError {
  return new ContextError('outside_failure', 'CALLBACK_FAILED', {
    en: `No WebSocket could be opened to ${host}: ${cause.en}.`,
    zh: `无法与 ${host} 建立 WebSocket 连接：${cause.zh}。`,
  });
}

export function subscriptionNotFound(): ContextError {
  return new ContextError('not_found', 'SUBSCRIPTION_NOT_FOUND', {
    en: 'The subscription was not found. It may have ended with its connection.',
    zh: '未找到该订阅。它可能已随连接结束。',
  });
}
