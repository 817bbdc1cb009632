import { type Caller, CapabilityRegistry, type DirectCapability } from '@app/core';
import { Files } from '@app/files';
import { Injectable } from '@nestjs/common';
import {
  type FileDescription,
  fileDescriptionSchema,
  type InlineFile,
  inlineFileSchema,
} from '../files.contract.js';
import { abridgeFile } from './abridge-file.js';

@Injectable()
export class UploadFile implements DirectCapability<InlineFile, FileDescription> {
  readonly name = 'upload_file';
  readonly description =
    'Stores a spreadsheet (.xlsx, .xls, .xlsb, .ods, .csv or .tsv) for the user, and returns its `id` with all that describe_file shows. ' +
    'Atrium cannot open a path or an address, so send the whole content, never a part or a retyped copy. ' +
    "If you cannot, ask the user to upload the file in Atrium's portal, and then find it with list_files.";
  readonly input = inlineFileSchema;
  readonly output = fileDescriptionSchema;
  readonly effect = 'adds';
  readonly abridge = abridgeFile;

  constructor(
    registry: CapabilityRegistry,
    private readonly files: Files,
  ) {
    registry.register(this);
  }

  call({ name, content_base64, content_text = '' }: InlineFile, caller: Caller): Promise<FileDescription> {
    const bytes = content_base64 ? Buffer.from(content_base64, 'base64') : Buffer.from(content_text);
    return this.files.addBytes(caller, name, bytes);
  }
}
