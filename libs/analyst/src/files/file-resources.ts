import { type Caller, parseInput, type ResourceKind, ResourceRegistry } from '@app/core';
import { idSchema } from '@app/core/core.contract.js';
import { Files } from '@app/files';
import { Injectable } from '@nestjs/common';
import { abridgeFile } from './abridge-file.js';

const MAX_LENGTH = 60_000;

@Injectable()
export class FileResources implements ResourceKind {
  readonly name = 'files';
  readonly description =
    'How a spreadsheet was read: its tables, columns, first rows and notes. query_data reaches all its rows.';
  readonly mimeType = 'application/json';

  constructor(
    registry: ResourceRegistry,
    private readonly files: Files,
  ) {
    registry.register(this);
  }

  async list(caller: Caller): Promise<{ id: string; title: string }[]> {
    return (await this.files.list(caller)).map(({ id, name }) => ({ id: String(id), title: name }));
  }

  async read(id: string, caller: Caller): Promise<string> {
    const file = await this.files.detail(caller, parseInput(idSchema, Number(id)));
    return JSON.stringify(abridgeFile(file, MAX_LENGTH));
  }
}
