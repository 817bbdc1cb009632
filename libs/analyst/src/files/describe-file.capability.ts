import { type Caller, CapabilityRegistry, type DirectCapability } from '@app/core';
import { Files } from '@app/files';
import { Injectable } from '@nestjs/common';
import {
  type FileChoice,
  fileChoiceSchema,
  type FileDescription,
  fileDescriptionSchema,
} from '../files.contract.js';
import { abridgeFile } from './abridge-file.js';

@Injectable()
export class DescribeFile implements DirectCapability<FileChoice, FileDescription> {
  readonly name = 'describe_file';
  readonly description =
    'Shows how a file was read. Call it before writing SQL. Each of `tables` has the `name` to use in SQL, its count of `rows`, ' +
    'a `preview` of the first few, and `columns` with their type, unit, range and sample values. ' +
    'Read the `notes`: they say what was guessed or set aside, and the user should hear of those that bear on the answer. ' +
    "A sheet's subtotal and total rows are not in its table but in `totals`, so a sum counts nothing twice. " +
    '`grids` is an excerpt of the raw cells: never compute from it or from `preview`.';
  readonly input = fileChoiceSchema;
  readonly output = fileDescriptionSchema;
  readonly effect = 'reads';
  readonly abridge = abridgeFile;

  constructor(
    registry: CapabilityRegistry,
    private readonly files: Files,
  ) {
    registry.register(this);
  }

  call({ file_id }: FileChoice, caller: Caller): Promise<FileDescription> {
    return this.files.detail(caller, file_id);
  }
}
