import { StoredValues } from '@app/database';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Flow } from '../api/rows.js';
import { yuanOf } from '../documents/document-fields.js';
import type { Draft } from '../draft/index.js';

const keysSchema = z.array(z.string()).catch([]);

const nameFor = (templateId: string): string => `ekuaibao.computed.${templateId}`;

/** A zero, a no or an empty list is how a blank may be stored. */
function isFilled(value: unknown): boolean {
  return (
    Boolean(value) && !(Array.isArray(value) && value.length === 0) && Number(yuanOf(value) ?? value) !== 0
  );
}

/** A template does not tell which fields Ekuaibao computes, so that is learned from the documents that it takes. */
@Injectable()
export class ComputedFields {
  constructor(private readonly values: StoredValues) {}

  async of(templateId: string): Promise<string[]> {
    return keysSchema.parse(await this.values.get(nameFor(templateId)));
  }

  async learn({ template, computed, demanded, slots }: Draft, { form }: Flow): Promise<void> {
    const filledIn = template.fields
      .filter((field) => !('rowTypes' in field) && !slots[field.name]?.value && isFilled(form[field.name]))
      .map(({ name }) => name);
    const known = await this.of(template.id);
    const keys = [...new Set([...known, ...computed, ...filledIn])].filter((key) => !demanded.includes(key));
    if (keys.join() !== known.join()) await this.values.set(nameFor(template.id), keys);
  }
}
