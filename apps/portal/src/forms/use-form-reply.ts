import type { Form, FormInput } from '@app/core/form.contract.js';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { request } from '../api/request.js';
import { openFormsQuery } from './open-forms-query.js';

type Reply = Omit<FormInput, 'form_id'>;

interface FormReplier {
  send: (reply: Reply) => void;
  /** The reply that is on its way or has arrived. */
  sent: Reply | undefined;
  error: Error | null;
}

export function useFormReply(taskId: string, form: Form): FormReplier {
  const { mutate, variables, error, isPending, isSuccess } = useMutation({
    mutationFn: (reply: Reply) => request('POST', `/task/${taskId}/input`, { form_id: form.id, ...reply }),
  });
  useRecount();
  return { send: mutate, sent: isPending || isSuccess ? variables : undefined, error };
}

/** The count in the sidebar changes when a form appears and when it goes. */
function useRecount(): void {
  const queryClient = useQueryClient();
  useEffect(() => {
    const recount = (): void => void queryClient.invalidateQueries(openFormsQuery);
    recount();
    return recount;
  }, [queryClient]);
}
