import { AppError, type ContextScope } from '@app/core';
import { DEFAULT_MAX_TOKENS, type GetContext, LIMITS } from '../context.contract.js';
import type { Wanted } from '../gathering/order.js';
import { checkLimit } from '../protocol/context-errors.js';

const DAY_MS = 86_400_000;

/** What the request leaves open is as in the earlier context, if there is one. */
export function wantedBy(params: GetContext, types: string[], earlier: Wanted | undefined): Wanted {
  const maxTokens = params.maxTokens ?? earlier?.maxTokens ?? DEFAULT_MAX_TOKENS;
  checkLimit('TOKEN_LIMIT_EXCEEDED', 'maxTokens', maxTokens, LIMITS.maxTokens);
  const scope = earlier && !params.scope ? earlier.scope : scopeOf(params.scope ?? {});
  return { types: [...new Set(types)], scope, maxTokens };
}

function scopeOf({ files, directories, timeRange, query }: NonNullable<GetContext['scope']>): ContextScope {
  checkLimit('SCOPE_LIMIT_EXCEEDED', 'scope.files', files?.length ?? 0, LIMITS.files);
  checkLimit('SCOPE_LIMIT_EXCEEDED', 'scope.directories', directories?.length ?? 0, LIMITS.directories);
  const [start, end] = [timeOf(timeRange?.start, 0), timeOf(timeRange?.end, DAY_MS - 1)];
  if (start !== undefined && end !== undefined && start > end) {
    throw new AppError('bad_input', 'INVALID_INPUT', {
      en: 'scope.timeRange ends before it starts.',
      zh: 'scope.timeRange 的结束时间早于开始时间。',
    });
  }
  return {
    files: files ?? [],
    directories: directories ?? [],
    timeRange: { start, end },
    query: query || undefined,
  };
}

/** A time with no zone is in UTC, and a bare date stands for the moment `intoDay` after its midnight. */
function timeOf(moment: string | number | null | undefined, intoDay: number): number | undefined {
  if (typeof moment !== 'string') return moment ?? undefined;
  if (!moment.includes('T')) return Date.parse(moment) + intoDay;
  return Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(moment) ? moment : `${moment}Z`);
}
