import { BIP_ROLES } from '@app/config';
import { clip, type Phrase, type TaskContext } from '@app/core';
import type { ChatMessage } from '@app/llm';
import type { Field, Portal } from '../nova/portal.js';
import { Catalog, type KnownResource } from './catalog.js';
import type { Plan } from './plan.js';
import { askForRequest } from './planning.prompt.js';
import { beyondRules, leftOut, nothingFits, uncoveredTopic, Unresolved } from './refusals.js';
import type { Request } from './request.js';
import { Dialogue } from './resolving/dialogue.js';
import type { Identity } from './resolving/me.js';
import { Sources } from './resolving/sources.js';
import { workFor } from './resolving/work.js';
import { leftOutOf } from './rules/left-out.js';
import { Rules, type Understood } from './rules/rules.js';

export interface Question {
  question: string;
  path?: string;
  itemId?: string;
  previous?: Plan;
  history: ChatMessage[];
}

export interface Helpers {
  task: Pick<TaskContext, 'ask' | 'language' | 'now'>;
  identity: Identity;
  /** Absent when there is no model. It gives the reason when the model fails. */
  consult?: (messages: ChatMessage[]) => Promise<{ request: Request } | { failure: Phrase }>;
}

/** One question on its way to a plan: by the caller's path, by rules, and then by the model. */
export class Planning {
  private readonly pinned?: KnownResource;
  private readonly rules: Rules;

  private constructor(
    private readonly asked: Question,
    private readonly catalog: Catalog,
    private readonly helpers: Helpers,
  ) {
    this.pinned = asked.path ? catalog.at(asked.path) : undefined;
    this.rules = new Rules(asked.question, catalog, { resource: this.pinned, previous: asked.previous });
  }

  static async plan(asked: Question, portal: Portal, helpers: Helpers): Promise<Plan> {
    const planning = new Planning(asked, await Catalog.of(portal, helpers.task.now), helpers);
    return (
      planning.uncovered() ?? (helpers.consult ? planning.withModel(helpers.consult) : planning.byRules())
    );
  }

  /** "My marks" is refused at once, but "what does the feedback say about marks?" is not. */
  private uncovered(): Plan | undefined {
    const { students, departments, teaching } = BIP_ROLES;
    const bystanders: string[] = [students.key, departments.key, teaching.key];
    const reason = uncoveredTopic(this.asked.question);
    const isElsewhere = this.rules.mentioned.some(({ key }) => !bystanders.includes(key));
    const isOffered =
      reason && this.catalog.resources.some(({ label }) => uncoveredTopic(label)?.en === reason.en);
    return reason && !this.pinned && !isElsewhere && !isOffered ? this.refusal('rules', reason) : undefined;
  }

  private async byRules(): Promise<Plan> {
    const understood = await this.rules.read(true);
    if (understood) {
      const plan = await this.resolve('rules', understood);
      // What was taken for a name may have been no name at all.
      const isMisread = plan.work.kind === 'none' && /(?:^| )[a-z]+\b/.test(understood.request.name ?? '');
      return isMisread ? { ...plan, notes: [beyondRules([])] } : plan;
    }
    const resource = this.pinned ?? this.rules.mentioned[0];
    if (resource && this.asked.itemId !== undefined)
      return this.resolve('rules', { request: { kind: 'details', resource: resource.key }, notes: [] });
    return this.refusal('rules', beyondRules(this.rules.unread));
  }

  private async withModel(consult: NonNullable<Helpers['consult']>): Promise<Plan> {
    const understood = await this.rules.read(false);
    const plan = understood && (await this.resolve('rules', understood));
    if (plan && !(understood.isGuess && plan.work.kind === 'none')) return plan;

    const reply = await consult(await this.prompt());
    if ('failure' in reply) {
      const fallback = plan ?? (await this.byRules());
      const note = {
        en: `The model failed, so the question was read by rules. ${reply.failure.en}`,
        zh: `模型调用失败，因此改用规则理解问题。${reply.failure.zh}`,
      };
      return { ...fallback, notes: [note, ...fallback.notes] };
    }
    const { question, ...request } = reply.request;
    if (request.kind === 'none') {
      const labels = this.catalog.resources.map(({ label }) => label);
      return this.refusal('model', uncoveredTopic(this.asked.question) ?? nothingFits(labels));
    }
    const spelledOut = this.asked.previous && question ? question : undefined;
    const resource = this.pinned?.key ?? request.resource;
    const missed = await leftOutOf({ ...request, resource }, spelledOut ?? this.asked.question, this.catalog);
    if (missed.length > 0 && this.asked.itemId === undefined) return this.refusal('model', leftOut(missed));
    const isFollowUp = spelledOut !== undefined;
    return this.resolve('model', { request: { ...request, resource }, notes: [], isFollowUp }, spelledOut);
  }

  /** Fields are fetched only for resources that the registry lacks, and only where the question points. */
  private async prompt(): Promise<ChatMessage[]> {
    const { pinned, catalog } = this;
    const earlier = catalog.find(this.asked.previous?.context?.request.resource ?? '');
    const likely = pinned ? [pinned] : [...this.rules.mentioned.slice(0, 3), ...(earlier ? [earlier] : [])];
    const fields = new Map<string, Field[]>();
    for (const { key, registered } of likely)
      if (!registered) fields.set(key, await catalog.portal.fields(key));
    const question = pinned
      ? `${this.asked.question}\n(The resource is ${pinned.key}.)`
      : this.asked.question;
    return askForRequest({ ...this.asked, question, resources: catalog.resources, fields });
  }

  private async resolve(mode: Plan['mode'], understood: Understood, spelledOut?: string): Promise<Plan> {
    const { request, isFollowUp } = understood;
    const earlier = isFollowUp ? this.asked.previous : undefined;
    const isSameItem =
      request.kind === 'details' && !request.name && request.resource === earlier?.context?.request.resource;
    const itemId = this.asked.itemId ?? (isSameItem ? earlier?.context?.itemId : undefined);
    const dialogue = new Dialogue(this.helpers.task, { ...earlier?.context?.choices });
    const sources = new Sources(this.catalog, dialogue, this.helpers.identity);
    try {
      const work = await workFor(request, sources, itemId);
      const { resource } = 'source' in work ? work.source : request;
      return {
        mode,
        question:
          spelledOut ??
          (earlier ? `${clip(earlier.question, 1000)} → ${this.asked.question}` : this.asked.question),
        work,
        notes: [...new Map([...understood.notes, ...sources.notes].map((note) => [note.en, note])).values()],
        context: {
          request: itemId === undefined ? { ...request, resource } : { kind: 'details', resource },
          itemId,
          choices: dialogue.choices,
        },
      };
    } catch (error) {
      if (error instanceof Unresolved) return this.refusal(mode, error.text);
      throw error;
    }
  }

  private refusal(mode: Plan['mode'], reason: Phrase): Plan {
    return { mode, question: this.asked.question, work: { kind: 'none', reason }, notes: [] };
  }
}
