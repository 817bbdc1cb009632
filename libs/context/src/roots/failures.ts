import { AppError, clip } from '@app/core';

export function noRoots(): AppError {
  return new AppError('not_configured', 'NOT_CONFIGURED', {
    en: 'No folder is open to Atrium. An admin lists them in CONTEXT_ROOTS.',
    zh: '尚未向 Atrium 开放任何文件夹。请管理员在 CONTEXT_ROOTS 中列出。',
  });
}

export function badRoot(root: string): AppError {
  return new AppError('not_configured', 'NOT_CONFIGURED', {
    en: `CONTEXT_ROOTS lists ${root}, which is not a folder or is Atrium's own DATA_DIR.`,
    zh: `CONTEXT_ROOTS 中的 ${root} 不是文件夹，或是 Atrium 自己的 DATA_DIR。`,
  });
}

export function outsideRoots(name: string): AppError {
  return new AppError('forbidden', 'PATH_OUTSIDE_ROOTS', {
    en: `${clip(name, 200)} is outside the folders in CONTEXT_ROOTS.`,
    zh: `${clip(name, 200)} 不在 CONTEXT_ROOTS 所列的文件夹内。`,
  });
}
