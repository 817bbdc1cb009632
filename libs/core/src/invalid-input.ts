import type { z } from 'zod';
import zhCN from 'zod/v4/locales/zh-CN.js';
import { AppError } from './app-error.js';
import type { Phrase } from './core.contract.js';

const chineseMessage = zhCN().localeError;

/** Turns zod's findings into one error that names each wrong field. */
export function invalidInput(issues: readonly z.core.$ZodIssue[]): AppError {
  const lines = issues.slice(0, 5).map(describe);
  return new AppError('bad_input', 'INVALID_INPUT', {
    en: lines.map((line) => line.en).join('; '),
    zh: lines.map((line) => line.zh).join('；'),
  });
}

export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const parsed = schema.safeParse(input, { reportInput: true });
  if (!parsed.success) throw invalidInput(parsed.error.issues);
  return parsed.data;
}

function describe(issue: z.core.$ZodIssue): Phrase {
  const field = issue.path.join('.') || 'input';
  if (issue.code === 'too_small' && issue.origin === 'string' && issue.minimum === 1) {
    return { en: `${field} must not be empty`, zh: `${field} 不能为空` };
  }
  const chinese = issue.code === 'custom' ? undefined : chineseMessage(issue as z.core.$ZodRawIssue);
  return {
    en: `${field}: ${issue.message}`,
    zh: `${field}：${typeof chinese === 'string' ? chinese : issue.message}`,
  };
}
