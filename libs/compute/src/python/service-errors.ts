import type { AppError, Phrase } from '@app/core';
import { noSandbox } from './python-errors.js';

const REMEDIES: Record<string, Phrase> = {
  ENOENT: {
    en: 'There is no such socket. Start the service, and give it and Atrium the same socket folder.',
    zh: '该套接字不存在。请启动该服务，并让它与 Atrium 使用同一个套接字目录。',
  },
  ECONNREFUSED: {
    en: 'Nothing listens there. Start the service again; its log says why it ended.',
    zh: '没有进程在监听。请重新启动该服务，其日志中有退出的原因。',
  },
  EACCES: {
    en: "Atrium's user may not open it. Give the socket's folder to that user's group, then restart the service.",
    zh: 'Atrium 的用户无权打开它。请将套接字目录的属组设为该用户的组，然后重启该服务。',
  },
};
const OTHERWISE: Phrase = {
  en: 'It does not answer. Unless it is just starting, look at its log and restart it.',
  zh: '它没有应答。如果它并非正在启动，请查看其日志并重启它。',
};

/** `code` is the system's, if it gave one. */
export function unreachable(path: string, code?: string): AppError {
  const remedy = REMEDIES[code ?? ''] ?? OTHERWISE;
  const where = `SANDBOX_SOCKET=${path}${code ? `, ${code}` : ''}`;
  return noSandbox({
    en: `The sandbox service cannot be reached (${where}). ${remedy.en} Python then comes on by itself.`,
    zh: `无法连接沙箱服务（${where}）。${remedy.zh}之后 Python 会自动启用。`,
  });
}

export const otherVersion = (path: string): AppError =>
  noSandbox({
    en: `What listens on SANDBOX_SOCKET=${path} is not the sandbox service of this version of Atrium. Run both from the same release.`,
    zh: `在 SANDBOX_SOCKET=${path} 上监听的不是本版本 Atrium 的沙箱服务。请让两者使用同一版本。`,
  });
