import type { FileDetail } from '@app/files/files.contract.js';
import type { Corrections } from '@app/sheets/reading.contract.js';
import { useIsMutating, useMutation, type UseMutationResult, useQueryClient } from '@tanstack/react-query';
import { fileQuery, filesQuery } from '../api/queries.js';
import { request } from '../api/request.js';

const mutationKey = ['read-again'];

export function useReadAgain(fileId: number): UseMutationResult<FileDetail, Error, Corrections> {
  const queryClient = useQueryClient();
  return useMutation({
    mutationKey,
    mutationFn: (corrections) => request<FileDetail>('PUT', `/files/${fileId}/reading`, corrections),
    onSuccess: (file) => {
      queryClient.setQueryData(fileQuery(fileId).queryKey, file);
      // The list's row counts and other files' offers follow from this reading.
      void queryClient.invalidateQueries(filesQuery);
    },
  });
}

export function useIsReadingAgain(): boolean {
  return useIsMutating({ mutationKey }) > 0;
}
