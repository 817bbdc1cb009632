import type { Phrase } from '@app/core/core.contract.js';
import type { FormField, FormValue } from '@app/core/form.contract.js';
import { checkValues } from '@app/elicitation/values.contract.js';
import { useEffect, useState } from 'react';
import { useKeptText } from '../ui/use-kept-text.js';
import { type Draft, valueOf } from './drafts.js';

export interface FormValues {
  fields: FormField[];
  /** Only of the fields that the user has touched. */
  drafts: Map<string, Draft>;
  problems: Map<string, Phrase>;
  /** How often `check` has refused. */
  refusals: number;
  /** Undefined takes the field back to how it began. */
  change: (name: string, draft: Draft | undefined) => void;
  /** The typed values with their defaults, or undefined while `FormFields` has a problem to show. */
  check: () => Record<string, FormValue> | undefined;
}

/**
 * The state behind `FormFields`. Problems are shown from the first `check` on. With a `formId`, what is typed outlasts a
 * reload and an expired login.
 */
export function useFormValues(fields: FormField[], formId?: string): FormValues {
  const [kept, keep] = useKeptText(`form.${formId ?? ''}`);
  const [drafts, setDrafts] = useState(() => new Map(JSON.parse(kept || '[]') as [string, Draft][]));
  useEffect(() => {
    if (formId) keep(drafts.size > 0 ? JSON.stringify([...drafts]) : '');
  }, [drafts, formId, keep]);
  const [refusals, setRefusals] = useState(0);

  const answer = fields.map((field) => [field.name, valueOf(field, drafts.get(field.name))] as const);
  const { values, problems } = checkValues(fields, Object.fromEntries(answer));

  return {
    fields,
    drafts,
    problems: refusals > 0 ? problems : new Map<string, Phrase>(),
    refusals,
    change: (name, draft) =>
      setDrafts((earlier) => {
        const next = new Map(earlier);
        if (draft === undefined) next.delete(name);
        else next.set(name, draft);
        return next;
      }),
    check: () => {
      if (problems.size === 0) return values;
      setRefusals(refusals + 1);
      return undefined;
    },
  };
}
