import { AppError, type Phrase } from '@app/core';

/** Its text is for the admin: it may name paths of the server. */
export const noSandbox = (reason: Phrase): AppError => new AppError('not_configured', 'NO_SANDBOX', reason);

export const pythonOff = (): AppError =>
  new AppError('bad_input', 'PYTHON_OFF', {
    en: 'Python is not available here, only SQL. An admin can see why under Python in the account menu.',
    zh: '此处不能运行 Python，只能使用 SQL。管理员可在账户菜单的 Python 中查看原因。',
  });

export const pythonBusy = (): AppError =>
  new AppError('bad_input', 'PYTHON_BUSY', {
    en: 'Python is busy with other analyses. Use SQL, or try again.',
    zh: 'Python 正忙于其他分析。请改用 SQL，或稍后再试。',
  });

export const variablesGone = (): AppError =>
  new AppError('bad_input', 'PYTHON_RESET', {
    en: 'Python had to start again, and the variables of earlier blocks are gone. This block was not run.',
    zh: 'Python 已重新启动，之前代码块中的变量已丢失。本代码块未运行。',
  });

const blockFailed = (code: string, cause: Phrase): AppError =>
  new AppError('bad_input', code, {
    en: `${cause.en}\nNothing of this block is kept. The variables of earlier blocks are.`,
    zh: `${cause.zh}\n本代码块的内容均未保留，之前代码块的变量仍然可用。`,
  });

export const raised = (cause: string): AppError => blockFailed('PYTHON_ERROR', { en: cause, zh: cause });

export const tooSlow = (seconds: number): AppError =>
  blockFailed('PYTHON_TIMEOUT', {
    en: `The code was stopped at the time limit of ${seconds} seconds.`,
    zh: `代码运行超过 ${seconds} 秒的时限，已被终止。`,
  });

export const tooMuchMemory = (megabytes: number): AppError =>
  blockFailed('PYTHON_MEMORY', {
    en: `The code needed more memory than the limit of ${megabytes} MB.`,
    zh: `代码所需内存超过 ${megabytes} MB 的上限。`,
  });

export const tooMuchOutput = (): AppError =>
  blockFailed('PYTHON_OUTPUT', {
    en: 'The code printed too much and was stopped. Print a summary.',
    zh: '代码输出过多，已被终止。请只输出汇总结果。',
  });

export const tooManyFiles = (megabytes: number): AppError =>
  blockFailed('PYTHON_FILES', {
    en: `The code's files took more than the limit of ${megabytes} MB.`,
    zh: `代码写入的文件超过 ${megabytes} MB 的上限。`,
  });

export const interrupted = (): AppError =>
  blockFailed('PYTHON_INTERRUPTED', {
    en: 'The Python sandbox service stopped while the code ran. Run the block again, or use SQL.',
    zh: 'Python 沙箱服务在代码运行期间停止。请重新运行本代码块，或改用 SQL。',
  });

export const crashed = (): AppError =>
  blockFailed('PYTHON_CRASHED', {
    en: 'The Python process ended before the code did. The code may have ended it, or run out of memory.',
    zh: 'Python 进程在代码结束前退出，可能是代码终止了进程，或内存不足。',
  });
