import { AppError, type Phrase, type Provider } from '@app/core';
import { redact } from '@app/journal';
import { LABELS, settingPrefix } from './providers.js';

/** Each continues a sentence that starts with the model's label. `*` stands for the prefix of its settings. */
const CAUSES = {
  MODEL_UNREACHABLE: {
    en: 'cannot be reached. Check that it is running, and check *_BASE_URL.',
    zh: '无法连接。请确认服务已启动，并检查 *_BASE_URL。',
  },
  MODEL_TIMEOUT: {
    en: 'timed out: it did not finish within the time that *_TIMEOUT_S allows.',
    zh: '响应超时，未能在 *_TIMEOUT_S 规定的时间内完成回复。',
  },
  MODEL_KEY_REFUSED: {
    en: 'refused access. Check the key in *_API_KEY.',
    zh: '拒绝访问。请检查 *_API_KEY 中的密钥。',
  },
  MODEL_BILLING: {
    en: 'refused the request because its account is out of credit.',
    zh: '的账户余额不足或已欠费，请求被拒绝。',
  },
  MODEL_MODERATION: {
    en: 'blocked the question or its answer with a content filter.',
    zh: '的内容审核拦截了本次提问或回答。',
  },
  MODEL_RATE_LIMITED: {
    en: 'is getting too many requests. Try again in a moment.',
    zh: '收到的请求过多，请稍后再试。',
  },
  MODEL_FAILED: { en: 'reported an error of its own.', zh: '的服务出错。' },
  MODEL_NOT_FOUND: {
    en: 'was not found on its server. Check *_BASE_URL and *_MODEL.',
    zh: '在其服务器上不存在。请检查 *_BASE_URL 和 *_MODEL。',
  },
  MODEL_REDIRECTED: {
    en: 'answered with a redirect, which Atrium does not follow. Put the final address in *_BASE_URL.',
    zh: '返回了重定向，Atrium 不会跟随跳转。请在 *_BASE_URL 中填写最终地址。',
  },
  MODEL_REJECTED: { en: 'rejected the request.', zh: '拒绝了本次请求。' },
  MODEL_BAD_REPLY: {
    en: 'sent something that is not a chat completion. Check *_BASE_URL, which usually ends in /v1.',
    zh: '返回的内容不符合对话接口的格式。请检查 *_BASE_URL，它通常以 /v1 结尾。',
  },
  MODEL_INTERRUPTED: { en: 'broke off in the middle of its reply.', zh: '的回复中途断开。' },
  MODEL_EMPTY_REPLY: { en: 'sent a reply with no answer in it.', zh: '的回复中没有答案。' },
  MODEL_INVALID_OUTPUT: {
    en: 'did not answer in the required form, even after a correction.',
    zh: '经纠正后仍未按要求的格式作答。',
  },
  OUTPUT_CUT_OFF: {
    en: 'was cut off at the length limit before it finished its reply.',
    zh: '的回复达到长度上限，被截断了。',
  },
  CONTEXT_OVERFLOW: {
    en: 'cannot fit this request in its context window. Use fewer files, or check *_CONTEXT_TOKENS.',
    zh: '的上下文窗口容纳不下本次请求。请减少所选文件，或检查 *_CONTEXT_TOKENS。',
  },
} satisfies Record<string, Phrase>;

export type FaultCode = keyof typeof CAUSES;

const TRANSIENT: FaultCode[] = [
  'MODEL_UNREACHABLE',
  'MODEL_RATE_LIMITED',
  'MODEL_FAILED',
  'MODEL_INTERRUPTED',
  'MODEL_EMPTY_REPLY',
];

const MAX_DETAIL_LENGTH = 300;

/** Why one call to a model failed. A `detail` that is a string is in the provider's words, so it may hold a secret. */
export class ModelFault extends Error {
  constructor(
    readonly code: FaultCode,
    readonly detail: string | Phrase = '',
    private readonly advice: { retryable?: boolean; waitMs?: number } = {},
  ) {
    super(code);
  }

  get retryable(): boolean {
    return this.advice.retryable ?? TRANSIENT.includes(this.code);
  }

  /** How long the provider asked us to wait before the next try. */
  get waitMs(): number {
    return this.advice.waitMs ?? 0;
  }

  explain(provider: Provider, secrets: string[]): AppError {
    const { en, zh } = CAUSES[this.code];
    const prefix = settingPrefix(provider);
    const detail = typeof this.detail === 'string' ? quoted(this.detail, secrets) : this.detail;
    return new AppError('outside_failure', this.code, {
      en: `The ${provider} model ${en.replaceAll('*', prefix)}${detail.en && ` (${detail.en})`}`,
      zh: `${LABELS[provider].zh}${zh.replaceAll('*', prefix)}${detail.zh && `（${detail.zh}）`}`,
    });
  }
}

function quoted(words: string, secrets: string[]): Phrase {
  const line = redact(words, secrets)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, MAX_DETAIL_LENGTH);
  return { en: line, zh: line };
}
