import type { ExpenseRequest } from '@app/ekuaibao/expenses.contract.js';
import type { StartedTask } from '@app/tasks/tasks.contract.js';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { request } from '../api/request.js';
import { expenseTaskPath } from './expense-tasks.js';
import { useSentence } from './use-sentence.js';

/** The same request sent again, by a double click or after a lost reply, leads to the same task. */
export function useStartRequisition(): UseMutationResult<StartedTask, Error, ExpenseRequest> {
  const navigate = useNavigate();
  const [, setSentence] = useSentence();
  const [keys] = useState(() => new Map<string, string>());

  return useMutation({
    mutationFn: (body: ExpenseRequest) => {
      const content = JSON.stringify(body);
      const key = keys.get(content) ?? randomKey();
      keys.set(content, key);
      return request<StartedTask>('POST', '/expense/requisitions/stream', body, { 'Idempotency-Key': key });
    },
    onSuccess: async ({ task_id }, { user_input }) => {
      setSentence('');
      const path = expenseTaskPath(task_id);
      await navigate(path, { state: user_input, replace: location.pathname === path });
    },
  });
}

/** `crypto.randomUUID` is missing over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
