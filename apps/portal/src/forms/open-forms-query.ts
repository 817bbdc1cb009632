import type { OpenForm } from '@app/tasks/tasks.contract.js';
import { queryOptions } from '@tanstack/react-query';
import { get } from '../api/queries.js';

// A form can be opened from anywhere, such as an MCP client, so no event of this page announces it.
export const openFormsQuery = queryOptions({ ...get<OpenForm[]>('forms'), refetchInterval: 30_000 });
