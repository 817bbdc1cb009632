import type { Language } from '@app/core';
import { hasRows } from '../tenant/template.js';
import { valueLines } from './confirmation.js';
import type { Draft } from './draft.js';
import { placesOf } from './places.js';

/** Why the document cannot be made here, if it cannot. Ekuaibao refuses even a draft that lacks a required field. */
export function handOver(draft: Draft, language: Language): string | undefined {
  const { id, name, fields } = draft.template;
  const required = placesOf(draft).filter((place) => place.required && !draft.computed.includes(place.key));
  const titlesOf = (kind: string): string[] =>
    required.filter(({ field }) => field.kind === kind).map(({ title }) => title[language]);
  const typeless = fields.filter((field) => hasRows(field) && field.required && field.rowTypes.length === 0);
  const beyondUs = [...titlesOf('unsupported'), ...typeless.map(({ label }) => label)];
  const unattached = draft.attachments.length === 0 ? titlesOf('attachments') : [];
  if (beyondUs.length + unattached.length === 0) return undefined;

  const link = `/expenses/new?template=${encodeURIComponent(id)}`;
  const cause =
    beyondUs.length > 0
      ? {
          en: `${name} requires ${beyondUs.join(', ')}, which only Ekuaibao's own screens can fill. Nothing was saved. Finish it in Ekuaibao: ${link}`,
          zh: `${name}必须填写${beyondUs.join('、')}，这只能在易快报中填写，因此没有保存。请到易快报完成：${link}`,
        }
      : {
          en: `${name} requires a file for ${unattached.join(', ')}. Nothing was saved. Attach one and send your request again, or finish it in Ekuaibao: ${link}`,
          zh: `${name}的${unattached.join('、')}必须上传文件，因此没有保存。请添加附件后重新发送，或到易快报完成：${link}`,
        };
  return [cause[language], ...valueLines(draft, language)].join('\n');
}
