import { ApiError, request } from '../api/request.js';

export async function cancelTask(id: string): Promise<void> {
  await request('POST', `/task/${id}/cancel`).catch((error: unknown) => {
    const hasJustEnded = error instanceof ApiError && error.status === 409;
    if (!hasJustEnded) throw error;
  });
}
