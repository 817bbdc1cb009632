import { AppError, type Phrase, type TaskContext } from '@app/core';
import { type ChatMessage, LlmGateway, readJson, TOKEN_LIMIT } from '@app/llm';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Directory } from '../tenant/directory.js';
import type { Template } from '../tenant/template.js';
import { Aliases } from './aliases.service.js';
import { hideCardNumbers } from './card-numbers.js';
import { findClues } from './find-clues.js';
import { type GivenFields, readGivenFields } from './given-fields.js';
import { layOut } from './lay-out.js';
import type { Mapping } from './mapping.js';
import { askForMapping, askSimply } from './mapping.prompt.js';
import type { Scene } from './place-clues.js';
import { follow, type Proposal, proposalSchema } from './proposal.js';

export interface MappingRequest {
  sentence?: string;
  fields?: GivenFields;
  /** The sentence corrects a draft, which has its title already. */
  further?: boolean;
}

type Task = Pick<TaskContext, 'id' | 'ownerId' | 'provider' | 'internalOnly' | 'signal'>;

interface Consultation {
  advised?: ReturnType<typeof follow>;
  notice?: Phrase;
}

/** Lays a request over a template. Rules find the values, and a model, if there is one, says where they belong. */
@Injectable()
export class Mapper {
  /** A proposal holds words alone, so 明天 is read anew on each day. */
  private readonly proposals = new LRUCache<string, Proposal>({ max: 1000 });

  constructor(
    private readonly gateway: LlmGateway,
    private readonly aliases: Aliases,
  ) {}

  async map(request: MappingRequest, template: Template, directory: Directory, task: Task): Promise<Mapping> {
    const sentence = hideCardNumbers(request.sentence ?? '');
    const vocabulary = await this.aliases.vocabulary(task.ownerId, template);
    const given = readGivenFields(request.fields ?? {}, template, vocabulary);
    const found = { sentence, vocabulary, clues: await findClues(sentence, template, directory, vocabulary) };
    const { advised, notice }: Consultation = sentence.trim()
      ? await this.consult(found, template, task).then((advised) => ({ advised }), ifOutOfTokens)
      : {};
    const mapping = layOut(advised?.scene ?? found, template, request.further ?? false, advised?.advice);
    return {
      fields: { ...mapping.fields, ...given.fields },
      rows: { ...mapping.rows, ...given.rows },
      unplaced: mapping.unplaced,
      notice,
    };
  }

  private async consult(scene: Scene, template: Template, task: Task): Promise<ReturnType<typeof follow>> {
    if (!task.provider) return undefined;
    const prompt = askForMapping(scene.sentence, template, scene.vocabulary);
    const key = JSON.stringify([task.ownerId, task.provider, template.version, prompt]);
    const cached = this.proposals.get(key);
    if (cached) return follow(cached, scene, template);

    for (const messages of [prompt, askSimply(scene.sentence, template)]) {
      const reply = await this.ask(messages, task);
      if (reply === undefined) return undefined;
      const read = readJson(reply, proposalSchema);
      if ('problem' in read) continue;
      const advised = follow(read.value, scene, template);
      if (!advised) continue;
      this.proposals.set(key, read.value);
      return advised;
    }
    return undefined;
  }

  /** Undefined when the model is down. The gateway has logged why. */
  private async ask(messages: ChatMessage[], task: Task): Promise<string | undefined> {
    const { id: requestId, ownerId: userId, provider, internalOnly, signal } = task;
    try {
      return (
        await this.gateway.complete({
          requestId,
          userId,
          provider: provider!,
          internalOnly,
          signal,
          messages,
        })
      ).text;
    } catch (error) {
      if (signal.aborted || !(error instanceof AppError) || error.code === TOKEN_LIMIT) throw error;
      return error.code === 'MODEL_EMPTY_REPLY' ? '' : undefined;
    }
  }
}

/** The rules go on alone, since a refusal would lose the draft that a sentence corrects. */
function ifOutOfTokens(error: unknown): Consultation {
  if (!(error instanceof AppError && error.code === TOKEN_LIMIT)) throw error;
  const notice = {
    en: `Your words were read by rules alone, so check the values with care. ${error.text.en}`,
    zh: `你的描述仅按规则解析，请仔细核对各项内容。${error.text.zh}`,
  };
  return { notice };
}
