import { CurrentCaller } from '@app/accounts';
import { type Caller, parseInput } from '@app/core';
import { noFileSent } from '@app/files';
import { fileNameSchema } from '@app/files/files.contract.js';
import { Returns } from '@app/http';
import {
  type CallHandler,
  Controller,
  type ExecutionContext,
  PayloadTooLargeException,
  Post,
  UploadedFile,
  UseInterceptors,
} from '@nestjs/common';
import { FileInterceptor } from '@nestjs/platform-express';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import type { Observable } from 'rxjs';
import { z } from 'zod';
import { Attachments } from './attachments.service.js';
import { attachmentTooLarge, emptyAttachment } from './requisition-errors.js';

// Ekuaibao's own limits.
const BARRED_IN_A_NAME = /[\\/:?*"<>|]/g;
const MAX_MEGABYTES = 30;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

class AttachmentInterceptor extends FileInterceptor('file', {
  defParamCharset: 'utf8',
  limits: { fileSize: MAX_BYTES + 1, files: 1, fields: 10, fieldSize: 1000 },
}) {
  override async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    try {
      return await super.intercept(context, next);
    } catch (error) {
      throw error instanceof PayloadTooLargeException ? attachmentTooLarge(MAX_MEGABYTES) : error;
    }
  }
}

@Controller('api/expense/attachments')
export class AttachmentsController {
  constructor(private readonly attachments: Attachments) {}

  @Post()
  @Returns(z.object({ id: z.uuid() }), 'Keep a file of up to 30 MB, to attach it to a requisition')
  @ApiConsumes('multipart/form-data')
  @ApiBody({
    schema: {
      type: 'object',
      required: ['file'],
      properties: { file: { type: 'string', format: 'binary' } },
    },
  })
  @UseInterceptors(AttachmentInterceptor)
  async upload(
    @CurrentCaller() caller: Caller,
    @UploadedFile() file: Express.Multer.File | undefined,
  ): Promise<{ id: string }> {
    if (!file) throw noFileSent();
    if (file.size === 0) throw emptyAttachment();
    if (file.size > MAX_BYTES) throw attachmentTooLarge(MAX_MEGABYTES);
    const name = parseInput(fileNameSchema, file.originalname).replace(BARRED_IN_A_NAME, '_');
    return { id: await this.attachments.add(caller.userId, name, file.buffer) };
  }
}
