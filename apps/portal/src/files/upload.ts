import type { FileDetail, MAX_UPLOAD_BYTES } from '@app/files/files.contract.js';
import i18next from 'i18next';
import { filesQuery } from '../api/queries.js';
import { queryClient } from '../api/query-client.js';
import { request } from '../api/request.js';

// Importing the value would bring zod along. Its type keeps this copy equal to it.
const MAX_BYTES: typeof MAX_UPLOAD_BYTES = 52_428_800;

export async function uploadFile(file: File): Promise<FileDetail> {
  if (file.size > MAX_BYTES) throw new Error(i18next.t('files.tooLarge'));
  const form = new FormData();
  form.set('file', file);
  const uploaded = await request<FileDetail>('POST', '/files/upload', form);
  await queryClient.invalidateQueries(filesQuery);
  return uploaded;
}
