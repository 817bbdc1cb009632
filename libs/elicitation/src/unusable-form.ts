import { AppError, type Phrase } from '@app/core';

export function unusableForm(cause: Phrase): AppError {
  return new AppError('outside_failure', 'UNUSABLE_FORM', {
    en: `The server asked for input that cannot be shown as a form: ${cause.en}.`,
    zh: `该服务器请求的输入无法显示为表单：${cause.zh}。`,
  });
}
