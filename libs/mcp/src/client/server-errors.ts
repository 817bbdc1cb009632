import { AppError, clip, type Phrase } from '@app/core';

const MAX_QUOTED = 2_000;

const failure = (code: string, server: string, { en, zh }: Phrase): AppError =>
  new AppError('outside_failure', code, { en: `The server “${server}” ${en}`, zh: `服务器“${server}”${zh}` });

export const brokenList = (file: string, { en, zh }: Phrase): AppError =>
  new AppError('not_configured', 'SERVERS_FILE_BROKEN', {
    en: `An admin must correct the list of MCP servers in ${file}: ${en}`,
    zh: `请管理员修正 ${file} 中的 MCP 服务器列表：${zh}`,
  });

export const notAllowed = (server: string, tool: string): AppError =>
  new AppError('forbidden', 'TOOL_NOT_ALLOWED', {
    en: `The tool “${tool}” is not among those that an admin has allowed on “${server}”.`,
    zh: `工具“${tool}”不在管理员为“${server}”开放的工具之列。`,
  });

export const inexactArgument = (name: string): AppError =>
  new AppError('bad_input', 'INVALID_INPUT', {
    en: `arguments.${clip(name, 60)}: the number has too many digits to stay exact. Send it as text.`,
    zh: `arguments.${clip(name, 60)}：数字位数过多，无法精确表示，请以文本形式发送。`,
  });

export const notOffered = (server: string, tool: string): AppError =>
  failure('TOOL_NOT_OFFERED', server, {
    en: `has no tool named “${tool}”.`,
    zh: `没有名为“${tool}”的工具。`,
  });

export const unreachable = (server: string, cause: Phrase): AppError =>
  failure('SERVER_UNREACHABLE', server, {
    en: `cannot be reached (${cause.en}).`,
    zh: `无法连接（${cause.zh}）。`,
  });

export const tooSlow = (server: string, ms: number): AppError =>
  failure('SERVER_TIMEOUT', server, {
    en: `did not answer within ${ms / 1000} s.`,
    zh: `未在 ${ms / 1000} 秒内响应。`,
  });

export const openTooLong = (server: string): AppError =>
  new AppError('wrong_state', 'CALL_EXPIRED', {
    en: `The call to “${server}” was closed after an hour.`,
    zh: `对“${server}”的调用已满一小时，已被关闭。`,
  });

export const hungUp = (server: string): AppError =>
  failure('SERVER_HUNG_UP', server, {
    en: 'closed the connection before it answered.',
    zh: '在响应前断开了连接。',
  });

export const tooLarge = (server: string, megabytes: number): AppError =>
  failure('SERVER_REPLY_TOO_LARGE', server, {
    en: `sent more than the limit of ${megabytes} MB.`,
    zh: `返回的内容超过了 ${megabytes} MB 的上限。`,
  });

export const notUnderstood = (server: string): AppError =>
  failure('SERVER_REPLY_INVALID', server, {
    en: 'sent a reply that is not valid MCP over streamable HTTP.',
    zh: '的响应不符合 MCP（Streamable HTTP）协议。',
  });

export const unsupportedRequest = (server: string): AppError =>
  failure('SERVER_REQUEST_UNSUPPORTED', server, {
    en: 'asked for something other than a form or a link, which Atrium does not provide.',
    zh: '请求了表单和链接以外的内容，Atrium 不予提供。',
  });

export const tooManyRounds = (server: string, rounds: number): AppError =>
  failure('SERVER_KEEPS_ASKING', server, {
    en: `had not finished after ${rounds} rounds.`,
    zh: `在 ${rounds} 轮之后仍未完成。`,
  });

export const reportedError = (server: string, text: string): AppError =>
  failure('SERVER_ERROR', server, {
    en: `reported an error: ${clip(text, MAX_QUOTED) || 'it gave no reason.'}`,
    zh: `报告了错误：${clip(text, MAX_QUOTED) || '未说明原因。'}`,
  });

export const interrupted = (server: string): AppError =>
  new AppError('wrong_state', 'CALL_INTERRUPTED', {
    en: `Atrium restarted during this call, and did not repeat it. Check on “${server}” whether the tool took effect.`,
    zh: `调用期间 Atrium 重启了，未再次调用该工具。请到“${server}”确认它是否已生效。`,
  });

/** The body is left out, since an error page may quote the request and its headers. */
export function httpFailure(server: string, status: number): AppError {
  if (status === 401 || status === 403) {
    return failure('SERVER_REFUSED', server, {
      en: `refused access (HTTP ${status}). An admin should check its headers.`,
      zh: `拒绝访问（HTTP ${status}），请管理员检查其请求头。`,
    });
  }
  if (status >= 300 && status < 400) {
    return failure('SERVER_REDIRECTED', server, {
      en: `redirects elsewhere (HTTP ${status}), which Atrium does not follow. An admin should check its address.`,
      zh: `重定向到了别处（HTTP ${status}），Atrium 不会跟随，请管理员检查其地址。`,
    });
  }
  return failure('SERVER_HTTP_ERROR', server, {
    en: `answered with HTTP ${status}.`,
    zh: `返回了 HTTP ${status}。`,
  });
}

/** For a call that was sent and got no reply, so that nobody repeats a booking or a payment unawares. */
export const mayHaveRun = ({ kind, code, text }: AppError): AppError =>
  new AppError(kind, code, {
    en: `${text.en} The tool may have run all the same.`,
    zh: `${text.zh}该工具仍有可能已经执行。`,
  });
