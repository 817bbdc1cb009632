import { AppError, notFound } from '@app/core';
import { MAX_UPLOAD_BYTES } from './upload-limit.contract.js';

const MAX_MB = MAX_UPLOAD_BYTES / 2 ** 20;

export const fileNotFound = (): AppError => notFound({ en: 'The file', zh: '该文件' });

export const noFileSent = (): AppError =>
  new AppError('bad_input', 'NO_FILE', {
    en: 'No file was sent. Put it in the multipart field "file".',
    zh: '未收到文件，请通过 multipart 字段 "file" 上传。',
  });

export const noColumns = (): AppError =>
  new AppError('bad_input', 'EMPTY_FILE', { en: 'The table has no columns.', zh: '该表没有任何列。' });

export const fileTooLarge = (): AppError =>
  new AppError('bad_input', 'FILE_TOO_LARGE', {
    en: `The file is too large: the limit is ${MAX_MB} MB.`,
    zh: `文件过大，上限为 ${MAX_MB} MB。`,
  });

export const tooManyUploads = (): AppError =>
  new AppError('too_fast', 'QUEUE_FULL', {
    en: 'The queue is full: too many files are waiting to be read. Please try again in a moment.',
    zh: '等待读取的文件过多，队列已满，请稍后再试。',
  });

export const readingTooSlow = (): AppError =>
  new AppError('bad_input', 'READING_TIMEOUT', {
    en: 'Reading the file took too long. It may be damaged, or hold too many cells.',
    zh: '读取文件超时，文件可能已损坏或单元格过多。',
  });

export const readingTooBig = (): AppError =>
  new AppError('bad_input', 'READING_MEMORY', {
    en: 'Reading the file ran out of memory. It may be damaged, or hold too many cells.',
    zh: '读取文件时内存不足，文件可能已损坏或单元格过多。',
  });

export const FILE_PURGED = 'FILE_PURGED';

export const filePurged = (name: string): AppError =>
  new AppError('not_found', FILE_PURGED, {
    en: `This needs the file “${name}”, which was deleted and has since been removed for good. Upload it and ask again.`,
    zh: `此操作需要文件“${name}”，但它已被删除并永久清除。请重新上传后再次提问。`,
  });

const megabytes = (bytes: number): string => `${Math.ceil((bytes / 2 ** 20) * 100) / 100} MB`;

export function storageLimitReached(bytes: { limit: number; used: number; size: number }): AppError {
  const [limit, used, size] = [bytes.limit, bytes.used, bytes.size].map(megabytes);
  return new AppError('too_fast', 'STORAGE_LIMIT', {
    en: `This file of ${size} does not fit: you use ${used} of your ${limit} of storage. Delete files that you no longer need, or ask an admin to raise the limit.`,
    zh: `存储空间不足：你的上限为 ${limit}，已用 ${used}，而此文件为 ${size}。请删除不再需要的文件，或请管理员提高上限。`,
  });
}
