import { AppError, type Phrase } from '@app/core';
import { parseCookie } from 'cookie';
import { asReceived, type Cookies, fitsHeader, loginCookies, SESSION_COOKIE } from './cookies.js';
import { shellWords } from './shell-words.js';

interface CopiedRequest {
  /** Where it went, if the text says. */
  address: string | undefined;
  cookieHeaders: string[];
}

/** Options of cURL whose value may look like an address. */
const TAKES_ADDRESS = /^(-[AbdeHx]|--(user-agent|cookie|data.*|referer|header|proxy))$/;
const ADDRESS = /^(https?:\/\/|[\w-]+(\.[\w-]+)+(:\d+)?(\/|$))/i;

/** No message quotes the text, since any part of it may be a secret. */
const invalidLogin = (text: Phrase): AppError => new AppError('bad_input', 'BIP_INVALID_LOGIN', text);

const cutShort = (): AppError =>
  invalidLogin({
    en: 'The text is cut short or damaged. Copy it again, whole, with "Copy as cURL".',
    zh: '内容不完整或已损坏。请使用“以 cURL 格式复制”重新完整复制。',
  });

/** The portal's cookies in a Cookie header, or in a request copied from a browser's developer tools. */
export function readPastedLogin(pasted: string, origin: string): Cookies {
  const { address, cookieHeaders } = readRequest(pasted.trim());
  const portal = new URL(origin).host;
  const host = address && URL.parse(address.includes('://') ? address : `https://${address}`)?.host;
  if (host && host !== portal) {
    throw invalidLogin({
      en: `This request went to ${host}, but the portal is ${portal}. Copy a request to the portal.`,
      zh: `该请求发往 ${host}，而学院门户是 ${portal}。请复制一条发往学院门户的请求。`,
    });
  }

  const cookies = loginCookies(parseCookie(cookieHeaders.join('; '), asReceived));
  if (!Object.keys(cookies).some((name) => SESSION_COOKIE.test(name))) {
    throw invalidLogin({
      en: `The text has no session cookie (bip_session). Log in at ${portal}, open the Network tab of the developer tools, reload, and use "Copy as cURL" on the first request.`,
      zh: `内容中没有会话 Cookie（bip_session）。请登录 ${portal}，打开开发者工具的“网络”面板并刷新，然后对第一条请求使用“以 cURL 格式复制”。`,
    });
  }
  if (!Object.values(cookies).every(fitsHeader)) throw cutShort();
  return cookies;
}

function readRequest(text: string): CopiedRequest {
  if (/^(\$ )?curl(\.exe)?\s/i.test(text)) return readCurl(text);
  if (/^(await )?fetch\(/.test(text)) {
    const header = /"cookie": *"((?:\\.|[^"\\])*)"/i.exec(text)?.[1];
    return { address: /"(.*?)"/.exec(text)?.[1], cookieHeaders: [header?.replace(/\\(.)/g, '$1') ?? ''] };
  }
  if (text.includes('Invoke-WebRequest')) {
    const cookies = [...text.matchAll(/System\.Net\.Cookie\("([^"]*)", "((?:`.|[^"`])*)"/g)];
    return {
      address: /-Uri "(.*?)"/.exec(text)?.[1],
      cookieHeaders: cookies.map(([, name, value = '']) => `${name}=${value.replace(/`(.)/g, '$1')}`),
    };
  }
  return readHeaders(text);
}

function readCurl(command: string): CopiedRequest {
  const words = shellWords(command)?.flatMap((word) =>
    // A value may be joined to its option.
    (/^(-[bH]|--(?:cookie|header|url)(?==))=?(.+)$/s.exec(word) ?? ['', word]).slice(1),
  );
  if (!words) throw cutShort();

  const request: CopiedRequest = { address: undefined, cookieHeaders: [] };
  for (const [at, word] of words.entries()) {
    const option = words[at - 1] ?? '';
    if (['-b', '--cookie'].includes(option)) request.cookieHeaders.push(word);
    if (['-H', '--header'].includes(option) && /^cookie:/i.test(word))
      request.cookieHeaders.push(word.slice('cookie:'.length));
    if (at > 0 && ADDRESS.test(word) && !TAKES_ADDRESS.test(option)) request.address ??= word;
  }
  return request;
}

/** A header's value, the header, or all of a request's headers. Chrome copies a name and its value as two lines. */
function readHeaders(text: string): CopiedRequest {
  const bare = text.replace(/^(["'])(.*)\1$/s, '$2');
  const headers = [...bare.matchAll(/^cookie(?::|\r?$)\s*(.*)/gim)].map(([, value = '']) => value);
  return {
    address: /^(?:host|:authority)(?::|\r?$)\s*(\S+)/im.exec(bare)?.[1],
    cookieHeaders: headers.length > 0 ? headers : bare.split(/\r?\n/),
  };
}
