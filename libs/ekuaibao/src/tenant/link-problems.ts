import type { Phrase } from '@app/core';
import type { LinkProblem } from './employees.service.js';

const CAUSES: Record<LinkProblem, Phrase> = {
  unknown: {
    en: 'no employee has this id, code, e-mail or phone',
    zh: '没有员工使用这个 ID、工号、邮箱或手机号',
  },
  ambiguous: { en: 'it fits several employees, so use the id', zh: '它对应多名员工，请改用员工 ID' },
  departed: { en: 'the employee has left', zh: '该员工已离职' },
  unactivated: { en: 'the employee has never activated Ekuaibao', zh: '该员工尚未激活易快报' },
};

/** In words for an admin. */
export const brokenLink = (username: string, problem: LinkProblem): Phrase => ({
  en: `The link of ${username} does not work: ${CAUSES[problem].en}.`,
  zh: `${username} 的关联无效：${CAUSES[problem].zh}。`,
});
