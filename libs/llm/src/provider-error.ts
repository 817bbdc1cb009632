import { z } from 'zod';
import { type FaultCode, ModelFault } from './model-fault.js';

const MAX_RETRY_AFTER_MS = 10_000;

const errorSchema = z
  .object({
    message: z.string().optional().catch(undefined),
    // OpenRouter and llama-server put an HTTP status here. Others put a word.
    code: z.coerce.number().int().min(400).max(599).optional().catch(undefined),
    availability: z.object({ retryable: z.boolean() }).optional().catch(undefined),
  })
  .catch({});

// The body is read before the status: DashScope reports an unpaid account as 400, llama-server an overflow as 500.
const SIGNS: [RegExp, FaultCode][] = [
  [/maximum context length|longer than the (model's )?context length/i, 'CONTEXT_OVERFLOW'],
  [/context_length_exceeded|exceed_context_size|range of input length should be/i, 'CONTEXT_OVERFLOW'],
  [/exceeds? the (available )?context (size|window)|prompt is too long/i, 'CONTEXT_OVERFLOW'],
  [/arrearage|insufficient (balance|credits)/i, 'MODEL_BILLING'],
  [
    /data_?inspection_?failed|content_filter|content_policy|requires moderation|flagged_input/i,
    'MODEL_MODERATION',
  ],
];

const BY_STATUS: Partial<Record<number, FaultCode>> = {
  401: 'MODEL_KEY_REFUSED',
  402: 'MODEL_BILLING',
  403: 'MODEL_KEY_REFUSED',
  404: 'MODEL_NOT_FOUND',
  408: 'MODEL_FAILED',
  413: 'CONTEXT_OVERFLOW',
  429: 'MODEL_RATE_LIMITED',
};

/** Reads the error that a provider reported. `response` is absent when it came inside an HTTP 200. */
export function providerFault(error: unknown, response?: { status: number; headers: Headers }): ModelFault {
  const { message, code, availability } = errorSchema.parse(error);
  const whole = typeof error === 'string' ? error : (JSON.stringify(error) ?? '');
  const status = response?.status ?? code;
  const fault = SIGNS.find(([sign]) => sign.test(whole))?.[1] ?? faultOfStatus(status ?? 500);

  // A refused key is often quoted in part, which no redaction would find. A proxy's error page says nothing.
  const quotable = status !== 401 && !whole.trimStart().startsWith('<');
  const detail = [status && `HTTP ${status}`, quotable && (message ?? whole)].filter(Boolean).join(': ');
  return new ModelFault(fault, detail, {
    retryable: availability?.retryable,
    waitMs: retryAfterMs(response?.headers.get('retry-after') ?? ''),
  });
}

function faultOfStatus(status: number): FaultCode {
  if (status < 400) return 'MODEL_REDIRECTED';
  return BY_STATUS[status] ?? (status < 500 ? 'MODEL_REJECTED' : 'MODEL_FAILED');
}

/** The header holds either seconds or a date. */
function retryAfterMs(header: string): number {
  const seconds = Number(header);
  const ms = Number.isNaN(seconds) ? Date.parse(header) - Date.now() : seconds * 1000;
  return ms > 0 ? Math.min(ms, MAX_RETRY_AFTER_MS) : 0;
}
