import { AppError } from '@app/core';

export const tooMuchMemory = (): AppError =>
  new AppError('bad_input', 'QUERY_MEMORY', {
    en: 'The query needed more memory than a query may use, and was stopped.',
    zh: '查询所需内存超过上限，已停止。',
  });

export const tooSlow = (seconds: number): AppError =>
  new AppError('bad_input', 'QUERY_TIMEOUT', {
    en: `The query ran past the time limit of ${seconds} seconds, and was stopped.`,
    zh: `查询超时（超过 ${seconds} 秒），已停止。`,
  });

export const queryCrashed = (): AppError =>
  new AppError('bad_input', 'QUERY_CRASHED', {
    en: 'The query made its process crash.',
    zh: '查询导致其进程崩溃。',
  });

export const tooManyQueries = (): AppError =>
  new AppError('too_fast', 'QUEUE_FULL', {
    en: 'The queue is full: too many queries are waiting. Please try again in a moment.',
    zh: '查询队列已满，请稍后再试。',
  });

export const tableMissing = (): AppError =>
  new AppError('unavailable', 'TABLE_MISSING', {
    en: "This file's data is missing from the server's disk. Ask an admin to run `atrium doctor`, or upload the file again.",
    zh: '服务器磁盘上找不到此文件的数据。请让管理员运行 `atrium doctor`，或重新上传该文件。',
  });
