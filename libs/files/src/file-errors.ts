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
