import type { LoggedInCaller } from '@app/accounts';
import { Audit } from '@app/audit';
import { AppError, notFound } from '@app/core';
import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import type { AliasView } from '../expenses.contract.js';
import type { Field, Template } from '../tenant/template.js';
import type { Alias } from './alias.entity.js';
import { AliasesStore } from './aliases.store.js';
import { hideCardNumbers } from './card-numbers.js';
import { isReference, sourceKey } from './fields.js';
import { Vocabulary } from './vocabulary.js';

type Viewer = Pick<LoggedInCaller, 'userId' | 'isAdmin'>;

const LEAST_CONFIDENCE = 70;

/** A single character would be found in every other sentence. */
export function canBeAlias(phrase: string): boolean {
  return phrase.length >= 2 && phrase.length <= 40 && hideCardNumbers(phrase) === phrase;
}

@Injectable()
export class Aliases {
  constructor(
    private readonly database: Database,
    private readonly store: AliasesStore,
    private readonly audit: Audit,
  ) {}

  /** From now on the phrase stands for `value` to this user, in every field that chooses from the same list. */
  async learn(ownerId: number, field: Field, phrase: string, value: string): Promise<void> {
    if (!isReference(field) || !canBeAlias(phrase)) return;
    const scope = sourceKey(field);
    await this.store.put({
      ownerId,
      scope,
      field: field.label,
      phrase,
      value,
      importance: null,
      confidence: null,
    });
  }

  async vocabulary(userId: number, template: Template): Promise<Vocabulary> {
    const trusted = (await this.store.seenBy(userId))
      .filter(({ confidence }) => (confidence ?? 100) >= LEAST_CONFIDENCE)
      .sort((one, other) => (other.importance ?? 100) - (one.importance ?? 100));
    return new Vocabulary(template, trusted);
  }

  async list(viewer: Viewer): Promise<AliasView[]> {
    return (await this.store.seenBy(viewer.userId)).map((alias) => viewOf(alias, viewer));
  }

  async remove(viewer: Viewer, id: number): Promise<void> {
    const alias = (await this.list(viewer)).find((one) => one.id === id);
    if (!alias) throw notFound({ en: 'The alias', zh: '该别名' });
    if (!alias.can_delete) {
      throw new AppError('forbidden', 'ADMIN_ONLY', {
        en: 'This alias holds for everybody, so only an admin can delete it.',
        zh: '该别名对所有人生效，只有管理员可以删除。',
      });
    }
    await this.database.transaction(async () => {
      await this.store.remove(id);
      // A user's own correction concerns nobody else.
      if (alias.origin === 'model')
        await this.audit.record('alias.delete', { target: alias.phrase, details: { field: alias.field } });
    });
  }
}

function viewOf(
  { id, ownerId, phrase, field, value, importance, confidence }: Alias,
  viewer: Viewer,
): AliasView {
  return {
    id,
    phrase,
    field,
    value,
    origin: ownerId === null ? 'model' : 'correction',
    importance: importance && importance / 100,
    confidence: confidence && confidence / 100,
    can_delete: ownerId !== null || viewer.isAdmin,
  };
}
