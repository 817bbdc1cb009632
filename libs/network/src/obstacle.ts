import type { ProxyServer } from '@app/config';
import type { Phrase } from '@app/core';

const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|CERT_UNTRUSTED/;
const BAD_CERTIFICATE = /CERT_|INVALID_(CA|PURPOSE)/;

/** A proxy or a certificate stopped a call. `why` is a clause that names no host, so any user may see it. */
export class Obstacle extends Error {
  constructor(readonly why: Phrase) {
    super(why.en);
  }
}

/** Why a call failed, if a proxy or a certificate is the cause, however a library has wrapped the error. */
export function obstacleOf(error: unknown): Phrase | undefined {
  if (error instanceof Obstacle) return error.why;
  const { cause } = (error ?? {}) as { cause?: unknown };
  return cause ? obstacleOf(cause) : undefined;
}

export function certificateObstacle({ code = '' }: NodeJS.ErrnoException): Obstacle | undefined {
  if (UNKNOWN_AUTHORITY.test(code))
    return new Obstacle({
      en: `its certificate is not trusted, ${code}; an admin can name the authority's file in NODE_EXTRA_CA_CERTS`,
      zh: `其证书不受信任，${code}；管理员可在 NODE_EXTRA_CA_CERTS 中指定 CA 证书文件`,
    });
  if (!BAD_CERTIFICATE.test(code)) return undefined;
  return new Obstacle({ en: `its certificate is not valid, ${code}`, zh: `其证书无效，${code}` });
}

export function proxyUnreachable({ setting }: ProxyServer, error: NodeJS.ErrnoException): Obstacle {
  const { code = 'EPROTO' } = error;
  // The model's SDK drops the cause of an error that speaks of a timeout.
  const cause = /TIMED?OUT/.test(code) ? { en: 'no answer', zh: '无响应' } : { en: code, zh: code };
  const { en, zh } = certificateObstacle(error)?.why ?? cause;
  return new Obstacle({
    en: `the proxy in ${setting} cannot be reached: ${en}`,
    zh: `无法连接 ${setting} 中的代理：${zh}`,
  });
}

export function proxyRefused({ setting }: ProxyServer, status: number): Obstacle {
  if (status === 407)
    return new Obstacle({
      en: `the proxy answered HTTP 407; an admin can check the user and password in ${setting}`,
      zh: `代理返回 HTTP 407；请管理员检查 ${setting} 中的用户名和密码`,
    });
  return new Obstacle({
    en: `the proxy in ${setting} answered HTTP ${status}; an admin can allow the host there, or list it in NO_PROXY`,
    zh: `${setting} 中的代理返回 HTTP ${status}；管理员可在代理上放行该主机，或将其列入 NO_PROXY`,
  });
}
