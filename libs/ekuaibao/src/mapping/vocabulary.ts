import { anyOf, isReference, sourceKey } from './fields.js';
import type { Field, Template } from '../tenant/template.js';

export interface KnownAlias {
  scope: string;
  phrase: string;
  /** Null when the phrase names the field itself. */
  value: string | null;
}

/** Everyday words for what the left side finds in a label. */
const SYNONYMS: [RegExp, string][] = [
  [/标题|title/i, '标题 title'],
  [/描述|备注|说明|descri|remark|note/i, '描述 备注 说明 description note remark'],
  [/事由|原因|用途|reason|purpose/i, '事由 原因 用途 reason purpose'],
  [/申请日期/, '申请时间 dated'],
  [/加急|紧急|urgent/i, '加急 紧急 急用 不急 不着急 urgent urgently rush'],
  [/项目|project/i, '项目 project'],
  [/产品线/, '产品线 line lines'],
  [/合同|contract/i, '合同 contract'],
  [/数量|quantity/i, '数量 quantity qty'],
  [/陪同|同行/, '陪同 同行 with'],
];

export const scopeOfField = (template: Template, field: Field): string => `${template.id}/${field.name}`;

/** The words by which one user may speak of a template's fields and their values. */
export class Vocabulary {
  constructor(
    private readonly template: Template,
    private readonly aliases: KnownAlias[],
  ) {}

  keywords(field: Field): string[] {
    const scope = scopeOfField(this.template, field);
    return this.aliases
      .filter((alias) => alias.scope === scope && alias.value === null)
      .map(({ phrase }) => phrase);
  }

  /** A pattern for the words that name the field. */
  namesOf(field: Field): string {
    const core = field.label.replace(/^(?:是否需?要?|需要|所属|关联|费用(?=..))|[(（].*|[?？]$/g, '').trim();
    const stem = field.kind === 'money' ? core.replace(/(?<=..)(?:费用?|金额|预算)$/, '') : core;
    const synonyms = SYNONYMS.filter(([label]) => label.test(field.label)).flatMap(([, words]) =>
      words.split(' '),
    );
    const names = [field.label, core, stem, ...synonyms, ...this.keywords(field)];
    return anyOf(names.filter((name) => name.length > 1 && name !== '申请'));
  }

  /** The phrases that the user has taught for entries of the field's list. */
  valuesOf(field: Field): { phrase: string; value: string }[] {
    const list = isReference(field) && sourceKey(field);
    return this.aliases.flatMap(({ scope, phrase, value }) =>
      scope === list && value ? [{ phrase, value }] : [],
    );
  }
}
