import type { MemoryView } from '@app/analyst/memory.contract.js';
import { get } from '../api/queries.js';

export const memoryQuery = get<MemoryView[]>('memory');
