import type { AppError, Phrase } from '@app/core';
import { Injectable } from '@nestjs/common';
import {
  applyAnswers,
  applyEdits,
  type Attachment,
  confirmationForm,
  decisionOf,
  type Draft,
  handOver,
  lessonsOf,
  mergeMapping,
  prepareDraft,
  questionForm,
} from '../draft/index.js';
import type { ExpenseRequest } from '../expenses.contract.js';
import { Aliases } from '../mapping/aliases.service.js';
import { chooseTemplate } from '../mapping/choose-template.js';
import { Mapper } from '../mapping/mapper.js';
import type { Template } from '../tenant/template.js';
import { noTemplates, templateNamed } from '../tenant/template-named.js';
import { Templates } from '../tenant/templates.service.js';
import { ComputedFields } from './computed-fields.service.js';
import type { Course } from './course.js';
import { templateForm } from './forms.js';

const READING: Phrase = { en: 'Reading your request…', zh: '正在理解你的申请…' };

export interface RequisitionJob extends Omit<ExpenseRequest, 'attachment_ids'> {
  attachments: Attachment[];
}

export interface Accepted {
  draft: Draft;
  submit: boolean;
}

/** `handOver` says why it has to be finished in Ekuaibao, and `refusal` why it cannot be sent at all. */
export type Consent = Accepted | { draft: null; handOver?: string; refusal?: AppError };

/** All that comes before the first write: from a sentence to a draft that its user has accepted. */
@Injectable()
export class Drafting {
  constructor(
    private readonly templates: Templates,
    private readonly mapper: Mapper,
    private readonly aliases: Aliases,
    private readonly computed: ComputedFields,
  ) {}

  /** Undefined when the user will not choose a template. */
  async prepare(job: RequisitionJob, course: Course): Promise<Draft | undefined> {
    const { user_input: sentence = '', fields, attachments } = job;
    const { task, directory } = course;
    await course.report('prepare', READING);
    const template = await this.templateFor(job, course);
    if (!template) return undefined;
    return course.once('draft', async () => {
      const mapping = await this.mapper.map({ sentence, fields }, template, directory, task);
      const computed = await this.computed.of(template.id);
      return prepareDraft({ template, mapping, attachments, computed }, course.context(task.now));
    });
  }

  /** Asks and confirms until the user accepts a draft just as it was shown. */
  async agreeOn(first: Draft, course: Course): Promise<Consent> {
    const { language } = course.task;
    let draft: Draft | undefined = first;
    while (draft) {
      const shown: Draft = draft;
      const obstacle = handOver(shown, language);
      if (obstacle) return { draft: null, handOver: obstacle };

      const questions = questionForm(shown, language);
      const values = await (questions
        ? course.ask('question', questions)
        : course.ask('confirm', confirmationForm(shown, language)));
      if (!values) break;
      if (questions) {
        draft = await course.patiently('answers', () => applyAnswers(shown, values, course.context()));
        continue;
      }

      const { confirmed, submit, correction } = decisionOf(shown, values);
      if (confirmed) return { draft: shown, submit };
      draft = await course.patiently('edits', async () => {
        const edited = await applyEdits(shown, values, course.context());
        return correction ? this.corrected(edited, correction, course) : edited;
      });
    }
    return { draft: null };
  }

  async learnAliases(userId: number, draft: Draft): Promise<void> {
    for (const { field, phrase, value } of lessonsOf(draft)) {
      await this.aliases.learn(userId, field, phrase, value);
    }
  }

  private async corrected(draft: Draft, sentence: string, course: Course): Promise<Draft> {
    const mapping = await this.mapper.map(
      { sentence, further: true },
      draft.template,
      course.directory,
      course.task,
    );
    return mergeMapping(draft, { sentence, mapping }, course.context());
  }

  private async templateFor(job: RequisitionJob, course: Course): Promise<Template | undefined> {
    const { employee, task } = course;
    const candidates = await course.once('templates', async () => {
      const templates = await this.templates.for(employee);
      return job.template
        ? [templateNamed(templates, job.template)]
        : chooseTemplate(job.user_input ?? '', templates);
    });
    if (candidates.length === 0) throw noTemplates();
    if (candidates.length === 1) return candidates[0];
    const values = await course.ask('template', templateForm(candidates, task.language));
    return candidates.find(({ id }) => id === values?.template);
  }
}
