import type { Phrase } from '@app/core';
import type { Flow } from '../api/rows.js';
import { canSubmit, lastComment, stateText } from './states.js';

export const SUBMITTING: Phrase = { en: 'Submitting it for approval…', zh: '正在提交审批…' };

const savedAsDraft = ({ form: { code } }: Flow): Phrase => ({
  en: `${code} is saved as a draft. No approver has seen it: submit it when you are ready.`,
  zh: `${code} 已存为草稿，审批人还看不到。准备好后请提交审批。`,
});

export function notSubmitted(flow: Flow, reason?: Phrase): Phrase {
  const { code } = flow.form;
  const where =
    flow.state === 'draft'
      ? savedAsDraft(flow)
      : { en: `${code} is not with any approver.`, zh: `${code} 不在任何审批人手中。` };
  if (!reason) return where;
  return {
    en: `It could not be submitted. ${reason.en} ${where.en}`,
    zh: `未能提交审批。${reason.zh}${where.zh}`,
  };
}

export const submitted = (flow: Flow): Phrase => ({
  en: `${flow.form.code} has been submitted. Its state: ${stateText(flow, 'en').toLowerCase()}.`,
  zh: `${flow.form.code} 已提交，当前状态：${stateText(flow, 'zh')}。`,
});

export function arrivedLate(flow: Flow): Phrase {
  const where = canSubmit(flow) ? notSubmitted(flow) : submitted(flow);
  return {
    en: `An attempt that got no answer was saved after all. Check its values, which may be those that you confirmed earlier. ${where.en}`,
    zh: `此前未得到响应的一次发送最终保存成功了。请核对单据内容，它可能是你较早确认的版本。${where.zh}`,
  };
}

export function bounced(flow: Flow): Phrase {
  const reason = lastComment(flow);
  return {
    en: `Ekuaibao sent ${flow.form.code} back${reason ? ` (${reason})` : ''}, so it is not in approval. Open it in Ekuaibao to put it right.`,
    zh: `易快报退回了 ${flow.form.code}${reason ? `（${reason}）` : ''}，单据未进入审批。请在易快报中打开并修改。`,
  };
}

export const deleted = ({ form: { code } }: Flow): Phrase => ({
  en: `${code} has been deleted in Ekuaibao meanwhile.`,
  zh: `${code} 已在易快报中被删除。`,
});

export const stillPending = ({ form: { code } }: Flow): Phrase => ({
  en: `Ekuaibao has taken ${code} and has not finished checking it, so it may still be sent back. Look at it again in a moment.`,
  zh: `易快报已收到 ${code}，但尚未检查完毕，仍可能被退回。请稍后再查看。`,
});

export const submissionUnknown = ({ form: { code } }: Flow): Phrase => ({
  en: `${code} is saved, but Ekuaibao did not confirm that it was submitted. Look at it again in a moment, and submit it if it has not moved.`,
  zh: `${code} 已保存，但易快报未确认是否已提交审批。请稍后再查看，若状态未变请重新提交。`,
});

export function submitQuestion({ form: { code, title } }: Flow): Phrase {
  return { en: `Submit ${code} “${title}” for approval?`, zh: `将 ${code}“${title}”提交审批？` };
}
