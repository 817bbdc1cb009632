import type { Form, FormField, FormValue, Language, Phrase } from '@app/core';
import type { Approvers } from '../api/ekuaibao.client.js';
import type { PlanNode } from '../api/rows.js';
import { MOST_CHOICES } from '../draft/places.js';
import type { Directory } from '../tenant/directory.js';

const STAFF = { of: 'staff' } as const;

/** A step of the approval, as far as its approvers are known. */
export interface Step {
  id: string;
  name: string;
  takesSeveral: boolean;
  /** Undefined while the user has yet to choose. */
  approverIds?: string[];
  /** Undefined when anyone may approve and there are too many to list, so that the user types a name. */
  options?: { value: string; label: string }[];
  suggestedIds: string[];
  /** A typed name that fits nobody. */
  unknownName?: string;
}

const CHOOSE = (code: string): Phrase => ({
  en: `Who should approve ${code}? It is saved, and is submitted once you have chosen.`,
  zh: `请为单据 ${code} 选择审批人。单据已保存，选定后即提交审批。`,
});

const fieldName = (at: number): string => `approver_${at + 1}`;

/** The API does not say which steps are assigned automatically. One that leaves no choice is taken to be. */
export function stepsOf(nodes: PlanNode[], directory: Directory): Promise<Step[]> {
  return Promise.all(
    nodes.map(async ({ configNodeId: id, name, type, staffIds, allStaffs }): Promise<Step> => {
      const takesSeveral = type === 'countersign';
      const step = {
        id,
        name,
        takesSeveral,
        suggestedIds: takesSeveral || staffIds.length === 1 ? staffIds : [],
      };
      if (type === 'ebot' || (!allStaffs && staffIds.length <= 1)) return { ...step, approverIds: staffIds };
      if (allStaffs) {
        const everyone = await directory.all(STAFF);
        const isShort = everyone !== undefined && everyone.length <= MOST_CHOICES;
        return {
          ...step,
          options: isShort ? everyone.map(({ id, label }) => ({ value: id, label })) : undefined,
        };
      }
      const named = staffIds.map(async (value) => ({
        value,
        label: (await directory.byId(STAFF, value))?.label ?? value,
      }));
      return { ...step, options: await Promise.all(named) };
    }),
  );
}

export function approverForm(code: string, steps: Step[], language: Language): Omit<Form, 'id'> | undefined {
  const fields = steps.flatMap((step, at) => (step.approverIds ? [] : approverField(step, at, language)));
  return fields.length > 0 ? { kind: 'question', message: CHOOSE(code)[language], fields } : undefined;
}

function approverField(step: Step, at: number, language: Language): FormField {
  const { name: title, options, takesSeveral, unknownName } = step;
  const field = { name: fieldName(at), title, required: true };
  if (!options) {
    const hint: Phrase = unknownName
      ? { en: `No employee is called “${unknownName}”.`, zh: `没有名为“${unknownName}”的员工。` }
      : takesSeveral
        ? { en: 'Names or staff codes, with commas between them', zh: '姓名或工号，多人用逗号分隔' }
        : { en: 'A name or a staff code', zh: '姓名或工号' };
    return { ...field, type: 'string', min_length: 1, max_length: 200, description: hint[language] };
  }
  const suggested = step.suggestedIds.filter((id) => options.some(({ value }) => value === id));
  return takesSeveral
    ? {
        ...field,
        type: 'array',
        options,
        min_items: 1,
        default: suggested.length > 0 ? suggested : undefined,
      }
    : { ...field, type: 'string', options, default: suggested[0] };
}

/** A typed name that is in doubt leaves its step open, with the candidates as options. */
export function withChoices(
  steps: Step[],
  values: Record<string, FormValue>,
  directory: Directory,
): Promise<Step[]> {
  return Promise.all(
    steps.map(async (step, at): Promise<Step> => {
      const value = values[fieldName(at)];
      if (value === undefined) return step;
      if (step.options) return { ...step, approverIds: [value].flat().map(String) };

      const names = step.takesSeveral ? String(value).split(/[,，、;；]/) : [String(value)];
      const matches = await Promise.all(names.map((name) => directory.match(STAFF, name.trim())));
      const suggestedIds = matches.flatMap(({ entry }) => entry?.id ?? []);
      if (suggestedIds.length === names.length) return { ...step, approverIds: suggestedIds };
      const unknownName = names.find((_, n) => !matches[n]!.entry && matches[n]!.candidates.length === 0);
      if (unknownName !== undefined) return { ...step, unknownName };
      const entries = matches.flatMap(({ entry, candidates }) => entry ?? candidates);
      const labels = new Map(entries.map(({ id, label }) => [id, label]));
      return { ...step, suggestedIds, options: [...labels].map(([value, label]) => ({ value, label })) };
    }),
  );
}

/** Every step is sent, since one that is left out loses its approvers. */
export function wireSteps(steps: Step[]): Approvers[] {
  return steps.map(({ id: configNodeId, takesSeveral, approverIds = [] }) =>
    takesSeveral
      ? { configNodeId, counterSigners: approverIds.map((signerId) => ({ signerId })) }
      : { configNodeId, approverId: approverIds[0] },
  );
}
