import { abridged, type Caller, CapabilityRegistry, type DirectCapability, shortening } from '@app/core';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type SavedList, savedListSchema } from '../saved.contract.js';
import { SavedAnalyses } from './saved-analyses.service.js';

@Injectable()
export class ListSavedAnalyses implements DirectCapability<object, SavedList> {
  readonly name = 'list_saved_analyses';
  readonly description =
    'Lists the analyses that the user has saved to repeat on new files, the latest first. ' +
    'Each has the `id` that run_saved_analysis takes, the `sheets` that it reads and the names of its `parameters`.';
  readonly input = z.object({});
  readonly output = savedListSchema;
  readonly effect = 'reads';

  constructor(
    registry: CapabilityRegistry,
    private readonly saved: SavedAnalyses,
  ) {
    registry.register(this);
  }

  async call(_: object, caller: Caller): Promise<SavedList> {
    return { saved_analyses: await this.saved.list(caller) };
  }

  abridge(list: SavedList, maxLength: number): SavedList {
    return abridged(list, maxLength, [shortening('saved_analyses')]);
  }
}
