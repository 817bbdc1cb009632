// Apart from the schemas, so that the portal's first screen does not load zod.
import type { Phrase } from '@app/core/core.contract.js';

/** The query parameter that names an outcome. It holds no text, so a link cannot put words on our page. */
export const OUTCOME_PARAMETER = 'company_sign_in';

export const OUTCOMES = {
  attached: {
    en: 'You can now sign in to this account with your company account.',
    zh: '绑定成功，现在可以用企业账号登录此账号。',
  },
  unreachable: {
    en: 'Company sign-in cannot be reached. Try again later, or log in with a password.',
    zh: '暂时无法连接企业登录服务。请稍后重试，或使用密码登录。',
  },
  expired: {
    en: 'This sign-in has expired, or began in another window. Please try again.',
    zh: '本次登录已过期，或是在其他窗口发起的。请重试。',
  },
  denied: {
    en: 'Company sign-in was cancelled, or your company account may not use Atrium.',
    zh: '企业登录已取消，或你的企业账号无权使用 Atrium。',
  },
  wrong_domain: {
    en: 'This account has no verified e-mail address of the company. Sign in with your work account.',
    zh: '该账号没有经过验证的公司邮箱。请使用工作账号登录。',
  },
  disabled: {
    en: 'This account is disabled. Please contact an admin.',
    zh: '该账号已停用，请联系管理员。',
  },
  taken: {
    en: 'This company account belongs to another Atrium user. An admin can detach it there.',
    zh: '该企业账号已绑定另一个 Atrium 用户。可请管理员先解除绑定。',
  },
  failed: {
    en: 'Company sign-in failed. An admin finds the cause in the server log, or with atrium doctor.',
    zh: '企业登录失败。管理员可查看服务器日志或运行 atrium doctor 了解原因。',
  },
} satisfies Record<string, Phrase>;
export type Outcome = keyof typeof OUTCOMES;
