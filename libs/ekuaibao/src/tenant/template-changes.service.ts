import { Database, StoredValues } from '@app/database';
import { Injectable } from '@nestjs/common';
import { type Observable, Subject } from 'rxjs';
import type { TemplateChange } from '../expenses.contract.js';
import { Copies } from './copies.service.js';
import { differences, type Outline, outlineOf } from './outline.js';
import { TemplateChangesStore } from './template-changes.store.js';
import type { Field, Template } from './template.js';

export interface AddedFields {
  template: Template;
  fields: Field[];
}

interface LastSeen {
  askedAt: number;
  outlines: Outline[];
}

const MOST_LISTED = 200;

@Injectable()
export class TemplateChanges {
  private readonly additions = new Subject<AddedFields>();
  /** Only the process that recorded a change tells of it. */
  readonly added: Observable<AddedFields> = this.additions.asObservable();

  constructor(
    private readonly database: Database,
    private readonly stored: StoredValues,
    private readonly store: TemplateChangesStore,
    private readonly copies: Copies,
  ) {}

  /** Records how the templates differ from those that any process saw last. The first sight is no change. */
  async notice(templates: Template[], askedAt: number): Promise<void> {
    const storedName = this.copies.storedName('outlines');
    const outlines = templates.map(outlineOf);
    await this.database.transaction(async () => {
      const last = (await this.stored.get(storedName)) as LastSeen | undefined;
      // A slow reply from before an edit must not be taken for its undoing.
      if (last && askedAt < last.askedAt) return;
      await this.stored.set(storedName, { askedAt, outlines } satisfies LastSeen);

      for (const { id, name, added, removed, altered } of differences(last?.outlines ?? outlines, outlines)) {
        await this.store.add({
          template: name,
          added: added.map(({ label }) => label),
          removed: removed.map(({ label }) => label),
          altered: altered.map(({ label }) => label),
          noticedAt: Date.now(),
        });
        const template = templates.find((one) => one.id === id);
        if (!template || added.length === 0) continue;
        const fields = template.fields.filter((field) => added.some((mark) => mark.name === field.name));
        this.database.afterCommit(() => this.additions.next({ template, fields }));
      }
    });
  }

  async list(): Promise<TemplateChange[]> {
    const changes = await this.store.latest(MOST_LISTED);
    return changes.map(({ noticedAt, ...change }) => ({
      ...change,
      noticed_at: new Date(noticedAt).toISOString(),
    }));
  }
}
