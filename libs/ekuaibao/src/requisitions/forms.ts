import type { Language, Phrase } from '@app/core';
import type { DraftForm } from '../draft/index.js';

const WHICH: Phrase = { en: 'Which kind of requisition is this?', zh: '要使用哪种申请单？' };
const TEMPLATE: Phrase = { en: 'Template', zh: '模板' };

const UNKNOWN: Phrase = {
  en: 'Ekuaibao did not answer, so it is not known whether your requisition was saved. Accept to check again: it is sent again only if it is not there, and you cannot get two. Please do not start a new request for it.',
  zh: '易快报没有响应，暂时无法确定申请单是否已保存。确认后将再次查询：只有查不到时才会重新发送，不会产生两张单据。请不要另行发起申请。',
};
const UNSENT: Phrase = {
  en: 'Ekuaibao cannot be reached just now, so your requisition has not been sent. Accept to try again.',
  zh: '暂时无法连接易快报，申请单尚未发送。确认后将重试。',
};

export function templateForm(templates: { id: string; name: string }[], language: Language): DraftForm {
  const options = templates.map(({ id, name }) => ({ value: id, label: name }));
  return {
    kind: 'question',
    message: WHICH[language],
    fields: [{ name: 'template', type: 'string', title: TEMPLATE[language], required: true, options }],
  };
}

export function tryAgainForm(mayExist: boolean, language: Language): DraftForm {
  return { kind: 'question', message: (mayExist ? UNKNOWN : UNSENT)[language], fields: [] };
}
