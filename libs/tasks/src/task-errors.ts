import { AppError } from '@app/core';

export const CANCELLED = 'CANCELLED';

export const cancelled = (): AppError =>
  new AppError('wrong_state', CANCELLED, { en: 'The task was cancelled.', zh: '任务已取消。' });

export const alreadyEnded = (): AppError =>
  new AppError('wrong_state', 'TASK_ENDED', { en: 'The task has already ended.', zh: '任务已经结束。' });

export const tooLateToCancel = (): AppError =>
  new AppError('wrong_state', 'WRITE_BEGUN', {
    en: 'It is too late to cancel: the task has begun to write to another system. Wait for its result, or decline its form.',
    zh: '已无法取消：任务已开始向外部系统写入。请等待结果，或拒绝它的表单。',
  });

export const brokenOffWrite = (cause: AppError): AppError =>
  new AppError(cause.kind, cause.code, {
    en: `${cause.text.en} It had begun to write to another system, so first check there what was made.`,
    zh: `${cause.text.zh}任务此前已开始向外部系统写入，请先到该系统确认是否已生成。`,
  });

export const keyReused = (): AppError =>
  new AppError('wrong_state', 'IDEMPOTENCY_KEY_REUSED', {
    en: 'This Idempotency-Key was already used for a different request. Use a new key.',
    zh: '该 Idempotency-Key 已用于另一个不同的请求，请换一个。',
  });

export const formClosed = (): AppError =>
  new AppError('wrong_state', 'FORM_CLOSED', {
    en: 'This form is no longer open. It has been answered, or its task has ended.',
    zh: '该表单已关闭：已被回答，或任务已结束。',
  });

export const queueFull = (): AppError =>
  new AppError('too_fast', 'QUEUE_FULL', {
    en: 'The queue is full: too many tasks are waiting. Please try again in a moment.',
    zh: '任务队列已满，请稍后再试。',
  });

export const tooManyRunning = (running: number, limit: number): AppError =>
  new AppError('too_fast', 'TASK_LIMIT', {
    en: `Your limit of running tasks is ${limit}, and you have ${running}. Wait for one to end, or stop one, and then try again.`,
    zh: `你同时运行的任务上限为 ${limit} 个，现已有 ${running} 个。请等待其中一个结束，或停止一个后再试。`,
  });

export const crashedTooOften = (): AppError =>
  new AppError('internal', 'TASK_CRASHED', {
    en: 'The server stopped several times while running this task, so it was given up.',
    zh: '服务器在执行此任务时多次中断，任务已终止。',
  });

export const outdated = (): AppError =>
  new AppError('wrong_state', 'TASK_OUTDATED', {
    en: 'Atrium was upgraded while this task was running. Please ask again.',
    zh: '任务执行期间 Atrium 已升级，请重新提问。',
  });
