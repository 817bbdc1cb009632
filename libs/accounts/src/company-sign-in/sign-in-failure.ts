import { AppError, type ErrorKind } from '@app/core';
import { type Outcome, OUTCOMES } from '../sign-in-outcomes.contract.js';

const KINDS: Record<Exclude<Outcome, 'attached'>, ErrorKind> = {
  unreachable: 'outside_failure',
  expired: 'wrong_state',
  denied: 'forbidden',
  wrong_domain: 'forbidden',
  disabled: 'forbidden',
  taken: 'wrong_state',
  failed: 'outside_failure',
};

export class SignInFailure extends AppError {
  constructor(
    readonly outcome: keyof typeof KINDS,
    /** What went wrong at the provider, for the log and the doctor. */
    readonly detail?: string,
  ) {
    super(KINDS[outcome], `SIGN_IN_${outcome.toUpperCase()}`, OUTCOMES[outcome]);
  }
}

export const notConfigured = (): AppError =>
  new AppError('not_configured', 'SIGN_IN_NOT_CONFIGURED', {
    en: 'Company sign-in is not set up. It needs OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.',
    zh: '尚未配置企业登录，需要设置 OIDC_ISSUER、OIDC_CLIENT_ID 和 OIDC_CLIENT_SECRET。',
  });
