import { AppError, type Phrase } from '@app/core';

/** Ekuaibao answered and said no, so nothing was written. */
export class Refusal extends AppError {
  /** `reason` is the API's own message, which is all that tells one refusal from another. */
  constructor(
    readonly status: number,
    readonly reason: string,
  ) {
    super('outside_failure', 'EKUAIBAO_REFUSED', explain(status, reason));
  }

  says(words: string): boolean {
    return this.reason.includes(words);
  }
}

/** A read got no usable answer, or a write was never sent. */
export class Unreachable extends AppError {
  constructor(
    readonly why: Phrase,
    readonly status?: number,
  ) {
    super('outside_failure', 'EKUAIBAO_UNREACHABLE', {
      en: `Ekuaibao cannot be reached just now (${why.en}). Please try again later.`,
      zh: `暂时无法连接易快报（${why.zh}），请稍后再试。`,
    });
  }
}

/** A write was sent and got no usable answer. It may have taken effect, or may yet. */
export class OutcomeUnknown extends AppError {
  constructor(
    readonly why: Phrase,
    readonly status?: number,
  ) {
    super('outside_failure', 'EKUAIBAO_OUTCOME_UNKNOWN', {
      en: `Ekuaibao did not say whether it carried this out (${why.en}).`,
      zh: `易快报未告知此操作是否成功（${why.zh}）。`,
    });
  }
}

export function notConfigured(): AppError {
  return new AppError('not_configured', 'EKUAIBAO_NOT_CONFIGURED', {
    en: 'Ekuaibao is not connected. An admin has to set EKUAIBAO_BASE_URL, EKUAIBAO_APP_KEY and EKUAIBAO_APP_SECURITY, restart Atrium, and check them with `atrium doctor`. To try a simulated company, run `atrium demo`.',
    zh: '尚未连接易快报。请管理员设置 EKUAIBAO_BASE_URL、EKUAIBAO_APP_KEY 和 EKUAIBAO_APP_SECURITY，重启 Atrium，并用 `atrium doctor` 检查。如需试用模拟企业，请运行 `atrium demo`。',
  });
}

/** For `catch`: takes a refusal as `value`, and lets any other failure pass. */
export function ifRefused<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof Refusal) return value;
    throw error;
  };
}

/** For `catch`: takes any failure of Ekuaibao's as `value`, and lets a bug pass. */
export function ifUnavailable<Value>(value: Value): (error: unknown) => Value {
  return (error) => {
    if (error instanceof AppError) return value;
    throw error;
  };
}

const EXPLANATIONS: [RegExp, (name: string) => Phrase][] = [
  [
    /密钥无效|未授权/,
    () => ({
      en: "Ekuaibao does not accept Atrium's keys. An admin has to check the keys and the host, with `atrium doctor`.",
      zh: '易快报不接受 Atrium 的密钥。请管理员用 `atrium doctor` 检查密钥和域名。',
    }),
  ],
  [
    /未开通功能/,
    () => ({
      en: "The company's Ekuaibao plan lacks a feature that this needs.",
      zh: '企业的易快报未开通此操作所需的功能。',
    }),
  ],
  [
    /模[板版](?:已删除|不存在)/,
    () => ({
      en: 'The template has been changed or removed in Ekuaibao.',
      zh: '该模板已在易快报中被修改或删除。',
    }),
  ],
  [/无法使用当前选择的/, () => ({ en: 'You may not use this template.', zh: '你无权使用该模板。' })],
  [
    /提交人参数不合法/,
    () => ({
      en: 'Your Ekuaibao account has been closed, or was never activated.',
      zh: '你的易快报账号已停用或尚未激活。',
    }),
  ],
  [
    /\[(.+)\]字段为必填/,
    (name) => ({ en: `Ekuaibao needs a value for “${name}”.`, zh: `易快报要求填写“${name}”。` }),
  ],
  [
    /审批节点\[(.+)\]未设置审批人/,
    (name) => ({ en: `The step “${name}” needs an approver.`, zh: `审批节点“${name}”需要选择审批人。` }),
  ],
  [
    /【(.+)】计算不正确/,
    (name) => ({
      en: `Ekuaibao computes “${name}” itself, and gets another value.`,
      zh: `“${name}”由易快报计算，与填写的值不一致。`,
    }),
  ],
  [
    /'(.+)'外币转换/,
    (name) => ({
      en: `Ekuaibao converts “${name}” to another amount in yuan.`,
      zh: `“${name}”折算的人民币金额与易快报的计算结果不一致。`,
    }),
  ],
  [
    /单据金额有误/,
    () => ({ en: "The amount is outside the template's limits.", zh: '金额超出了模板允许的范围。' }),
  ],
  [/单据已删除/, () => ({ en: 'The document has been deleted.', zh: '该单据已被删除。' })],
];

function explain(status: number, reason: string): Phrase {
  for (const [pattern, phrase] of EXPLANATIONS) {
    const match = pattern.exec(reason);
    if (match) return phrase(match[1] ?? '');
  }
  if (status >= 300 && status < 400) {
    return {
      en: 'Ekuaibao answered with a redirect, which Atrium does not follow. An admin has to check EKUAIBAO_BASE_URL.',
      zh: '易快报返回了重定向，Atrium 不会跟随。请管理员检查 EKUAIBAO_BASE_URL。',
    };
  }
  const detail = reason || `HTTP ${status}`;
  return { en: `Ekuaibao refused: ${detail}`, zh: `易快报拒绝了该请求：${detail}` };
}
