import { useState } from 'react';
import { postForm } from '../api/request.js';
import { type Uploads, useUploadsBy } from '../files/use-uploads.js';

interface Attachment {
  id: string;
  name: string;
}

export interface Attachments {
  list: Attachment[];
  uploads: Uploads;
  remove: (id: string) => void;
}

export function useAttachments(): Attachments {
  const [list, setList] = useState<Attachment[]>([]);
  const uploads = useUploadsBy(attach, (added) => setList((earlier) => [...earlier, added]));
  return { list, uploads, remove: (id) => setList((earlier) => earlier.filter((file) => file.id !== id)) };
}

async function attach(
  file: File,
  onProgress: (percent: number) => void,
  signal: AbortSignal,
): Promise<Attachment> {
  const form = new FormData();
  form.set('file', file);
  const { id } = await postForm<{ id: string }>('/expense/attachments', form, onProgress, signal);
  return { id, name: file.name };
}
