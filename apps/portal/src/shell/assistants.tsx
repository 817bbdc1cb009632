import type { Assistant } from '@app/llm/llm.contract.js';
import { ChartColumn, GraduationCap, ReceiptText } from 'lucide-react';

/** Each assistant's first screen, its icon and the key of its name. */
export const ASSISTANTS = {
  analyst: { home: '/', icon: <ChartColumn />, name: 'sidebar.analyst' },
  ekuaibao: { home: '/expenses', icon: <ReceiptText />, name: 'expenses.title' },
  bip: { home: '/college', icon: <GraduationCap />, name: 'college.title' },
} as const satisfies Record<Assistant, object>;
