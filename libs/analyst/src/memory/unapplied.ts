import type { Phrase } from '@app/core';
import { escapeMarkdown } from '../markdown.js';
import type { Workbench } from '../workbench.js';
import { mentions } from './summary.js';

const remark = (names: string): Phrase => ({
  en: `Your project memory speaks of ${names}. Only a model can apply it, and this answer has not.`,
  zh: `你的项目记忆提到了 ${names}。只有模型能运用项目记忆，本回答没有运用。`,
});

/** Rules cannot follow "Revenue means net of returns", and must not seem to. */
export function unappliedMemory(project: string[], { catalog, question, task }: Workbench): string[] {
  const names = catalog.tables
    .flatMap(({ columns }) => columns.map(({ name }) => name))
    .filter(
      (name) => name.length > 1 && mentions(question, name) && project.some((text) => mentions(text, name)),
    );
  return names.length > 0 ? [remark(escapeMarkdown([...new Set(names)].join(', ')))[task.language]] : [];
}
