import type { Phrase } from '@app/core';
import type { ErrorOut } from 'oidc-provider';

/** For a request that cannot be sent back to its app. It quotes the request, so it is served as plain text. */
export function refusalPage(
  { error, error_description: cause = error }: ErrorOut,
  obstacle?: Phrase,
): Phrase {
  const advice = cause.includes('metadata document fetch') ? UNREACHABLE_DOCUMENT : START_AGAIN;
  return {
    en: `Atrium cannot sign this app in: ${cause}${obstacle ? ` (${obstacle.en})` : ''}.\n\n${advice.en}\n`,
    zh: `Atrium 无法让此应用登录：${cause}${obstacle ? `（${obstacle.zh}）` : ''}。\n\n${advice.zh}\n`,
  };
}

const START_AGAIN: Phrase = {
  en: 'Start again from the app. If this comes back, remove Atrium from the app and add it again.',
  zh: '请回到应用重新登录。如仍然出现此问题，请在应用中删除 Atrium 后重新添加。',
};

const UNREACHABLE_DOCUMENT: Phrase = {
  en: "The app's description could not be fetched. Use a personal token, or ask an admin to check MCP_CLIENT_DOCUMENT_HOSTS: on a server with no internet access it should be none.",
  zh: '无法获取该应用的描述文件。请改用个人令牌，或请管理员检查 MCP_CLIENT_DOCUMENT_HOSTS：服务器无法访问互联网时应设为 none。',
};
