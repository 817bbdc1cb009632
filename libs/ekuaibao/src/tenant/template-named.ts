import { AppError } from '@app/core';
import { fold } from './spelling.js';
import type { Template } from './template.js';

/** The template with this id or name, or else the only one whose name holds the words. */
export function templateNamed(templates: Template[], words = ''): Template {
  const [found, ...rivals] =
    [
      templates.filter(({ id, version }) => id === words || version === words),
      templates.filter(({ name }) => fold(name) === fold(words)),
      templates.filter(({ name }) => fold(name).includes(fold(words))),
    ].find(({ length }) => length > 0) ?? [];
  if (found && rivals.length === 0) return found;
  if (templates.length === 0) throw noTemplates();

  const names = (found ? [found, ...rivals] : templates).map(({ name }) => name);
  throw found
    ? new AppError('bad_input', 'TEMPLATE_AMBIGUOUS', {
        en: `Name one of these templates: ${names.join(', ')}.`,
        zh: `请指定其中一个模板：${names.join('、')}。`,
      })
    : new AppError('not_found', 'NOT_FOUND', {
        en: `You have no template “${words}”. You may use: ${names.join(', ')}.`,
        zh: `你没有名为“${words}”的模板。可用的模板：${names.join('、')}。`,
      });
}

export function noTemplates(): AppError {
  return new AppError('not_found', 'NO_TEMPLATE', {
    en: 'Ekuaibao has no requisition template that you may use.',
    zh: '易快报中没有你可以使用的申请单模板。',
  });
}
