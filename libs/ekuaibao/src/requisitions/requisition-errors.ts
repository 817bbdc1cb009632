import { AppError, notFound } from '@app/core';

export const nothingAsked = (): AppError =>
  new AppError('bad_input', 'INVALID_INPUT', {
    en: 'Say what the requisition is for, in `user_input`, or give a `template` or `fields`.',
    zh: '请在 user_input 中说明申请事由，或提供 template 或 fields。',
  });

export const attachmentNotFound = (): AppError => notFound({ en: 'The attachment', zh: '该附件' });

export const emptyAttachment = (): AppError =>
  new AppError('bad_input', 'EMPTY_FILE', { en: 'The file is empty.', zh: '文件为空。' });

export const attachmentTooLarge = (megabytes: number): AppError =>
  new AppError('bad_input', 'FILE_TOO_LARGE', {
    en: `Ekuaibao takes attachments of up to ${megabytes} MB.`,
    zh: `易快报的附件不能超过 ${megabytes} MB。`,
  });

export const tooManyAttachments = (limit: number): AppError =>
  new AppError('too_fast', 'TOO_MANY_ATTACHMENTS', {
    en: `You have ${limit} attachments that are in no requisition yet. Use them, or wait until they expire.`,
    zh: `你已有 ${limit} 个附件尚未用于任何申请单。请先使用，或等待其过期。`,
  });

export const keptFailing = (): AppError =>
  new AppError('outside_failure', 'EKUAIBAO_FAILED', {
    en: 'Ekuaibao answered every attempt with an error of its own, and has no such document.',
    zh: '每次尝试易快报都返回了内部错误，且查不到这张单据。',
  });

export const someoneElses = (): AppError =>
  new AppError('outside_failure', 'EKUAIBAO_WRONG_SUBMITTER', {
    en: "Ekuaibao holds a document for this request under another employee's name. It was not sent again. Please tell an admin.",
    zh: '易快报中此请求对应的单据登记在其他员工名下，未再次发送。请联系管理员。',
  });

export const deletedSince = (): AppError =>
  new AppError('wrong_state', 'DOCUMENT_DELETED', {
    en: 'The document was made, and has since been deleted in Ekuaibao. It was not made again.',
    zh: '单据曾创建成功，但随后在易快报中被删除，未重新创建。',
  });

export const leftUnknown = (outerCode: string, refusal?: AppError): AppError =>
  new AppError('outside_failure', 'EKUAIBAO_OUTCOME_UNKNOWN', {
    en: `${refusal ? `${refusal.text.en} ` : ''}An attempt got no answer, so it is not known whether Ekuaibao saved the requisition. Look in your documents before you ask for it again. Its external code is ${outerCode}.`,
    zh: `${refusal?.text.zh ?? ''}有一次发送未得到响应，无法确定易快报是否已保存这张申请单。再次申请前，请先查看“我的单据”。它的外部系统单据编号是 ${outerCode}。`,
  });

/** Only for a failure after which it is known that no document exists. */
export const withNothingMade = ({ kind, code, text }: AppError): AppError =>
  new AppError(kind, code, { en: `${text.en} Nothing was made.`, zh: `${text.zh}未创建任何单据。` });
