import type { Form } from '@app/core/form.contract.js';

export const isExpenseForm = (form: Form): boolean => form.id.startsWith('expense-');

export const expenseTaskPath = (taskId: string): string => `/expenses/tasks/${taskId}`;
