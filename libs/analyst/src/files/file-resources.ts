import { type Caller, type ResourceKind, ResourceRegistry } from '@app/core';
import { idSchema } from '@app/core/core.contract.js';
import { fileNotFound, Files } from '@app/files';
import { Injectable } from '@nestjs/common';
import { abridgeFile } from './abridge-file.js';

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
    if (!idSchema.safeParse(Number(id)).success) throw fileNotFound();
    return JSON.stringify(abridgeFile(await this.files.detail(caller, Number(id)), 50_000));
  }
}
