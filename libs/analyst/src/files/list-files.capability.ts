import { abridged, type Caller, CapabilityRegistry, type DirectCapability, shortening } from '@app/core';
import { Files } from '@app/files';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type FileList, fileListSchema } from '../files.contract.js';

@Injectable()
export class ListFiles implements DirectCapability<object, FileList> {
  readonly name = 'list_files';
  readonly description =
    "Lists the user's spreadsheets in Atrium, the latest first, each with its id, name, sheets and size. " +
    'Start here to find the id that the other tools take. Files marked internal-only are listed only if an admin allows it.';
  readonly input = z.object({});
  readonly output = fileListSchema;
  readonly effect = 'reads';

  constructor(
    registry: CapabilityRegistry,
    private readonly files: Files,
  ) {
    registry.register(this);
  }

  async call(_: object, caller: Caller): Promise<FileList> {
    return { files: await this.files.list(caller) };
  }

  abridge(list: FileList, maxLength: number): FileList {
    return abridged(list, maxLength, [shortening('files')]);
  }
}
