import type { FileDetail } from '@app/files/files.contract.js';
import type { MAX_UPLOAD_BYTES } from '@app/files/upload-limit.contract.js';
import i18next from 'i18next';
import { fileQuery, filesQuery } from '../api/queries.js';
import { queryClient } from '../api/query-client.js';
import { postForm } from '../api/request.js';

// Importing the value would bring zod along. Its type keeps this copy equal to it.
const MAX_BYTES: typeof MAX_UPLOAD_BYTES = 52_428_800;

export async function uploadFile(
  file: File,
  onProgress?: (percent: number) => void,
  signal?: AbortSignal,
): Promise<FileDetail> {
  if (file.size > MAX_BYTES) throw new Error(i18next.t('files.tooLarge'));
  const form = new FormData();
  form.set('file', file);
  const uploaded = await postForm<FileDetail>('/files/upload', form, onProgress, signal);
  await queryClient.invalidateQueries(filesQuery);
  queryClient.setQueryData(fileQuery(uploaded.id).queryKey, uploaded);
  return uploaded;
}
