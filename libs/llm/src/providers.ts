import { AppError, type Phrase, type Provider } from '@app/core';

export const LABELS: Record<Provider, Phrase> = {
  internal: { en: 'Internal model', zh: '公司内部模型' },
  external: { en: 'External model', zh: '外部模型' },
};

/** What the names of a provider's settings start with. */
export const settingPrefix = (provider: Provider): string => `LLM_${provider.toUpperCase()}`;

export function notConfigured(provider: Provider): AppError {
  const setting = `${settingPrefix(provider)}_BASE_URL`;
  return new AppError('not_configured', 'MODEL_NOT_CONFIGURED', {
    en: `The ${provider} model is not configured. An admin can connect one by setting ${setting}.`,
    zh: `尚未配置${LABELS[provider].zh}。管理员设置 ${setting} 后即可接入。`,
  });
}

export function noInternalModel(): AppError {
  return new AppError('not_configured', 'INTERNAL_ONLY', {
    en: 'This data may only go to the internal model, and none is configured.',
    zh: '这些数据只能交给公司内部模型处理，但目前尚未配置该模型。',
  });
}
