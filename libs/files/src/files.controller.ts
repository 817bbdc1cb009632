import { CurrentCaller } from '@app/accounts';
import { type Caller, parseInput } from '@app/core';
import { type Ok, okSchema } from '@app/core/core.contract.js';
import { IdParam, Returns } from '@app/http';
import { type Corrections, correctionsSchema } from '@app/sheets/reading.contract.js';
import {
  Body,
  Controller,
  Delete,
  Get,
  Post,
  Put,
  Query,
  UploadedFile,
  UseInterceptors,
} from '@nestjs/common';
import { ApiBody, ApiConsumes } from '@nestjs/swagger';
import { z } from 'zod';
import { noFileSent } from './file-errors.js';
import {
  type FileChange,
  fileChangeSchema,
  type FileDetail,
  fileDetailSchema,
  fileNameSchema,
  fileSchema,
  type FileView,
  type RowPage,
  rowPageSchema,
  type RowsWanted,
  rowsWantedSchema,
} from './files.contract.js';
import { Files } from './files.service.js';
import { TableRows } from './table-rows.service.js';
import { UploadInterceptor } from './upload.interceptor.js';

const uploadSchema = z.object({ name: fileNameSchema, internal_only: z.stringbool().default(false) });

@Controller('api/files')
export class FilesController {
  constructor(
    private readonly files: Files,
    private readonly tableRows: TableRows,
  ) {}

  @Post('upload')
  @Returns(fileDetailSchema, 'Upload a spreadsheet or a delimited text file of up to 50 MB')
  @ApiConsumes('multipart/form-data')
  @ApiBody({
    schema: {
      type: 'object',
      required: ['file'],
      properties: { file: { type: 'string', format: 'binary' }, internal_only: { type: 'boolean' } },
    },
  })
  @UseInterceptors(UploadInterceptor)
  upload(
    @CurrentCaller() caller: Caller,
    @UploadedFile() file: Express.Multer.File | undefined,
    @Body() fields: object | undefined,
  ): Promise<FileDetail> {
    if (!file) throw noFileSent();
    const { name, internal_only } = parseInput(uploadSchema, { ...fields, name: file.originalname });
    return this.files.add(caller, { path: file.path, name, internalOnly: internal_only });
  }

  @Get()
  @Returns(fileSchema.array(), 'Your files, the latest first')
  list(@CurrentCaller() caller: Caller): Promise<FileView[]> {
    return this.files.list(caller);
  }

  @Get(':id')
  @Returns(fileDetailSchema, 'How a file was read')
  detail(@CurrentCaller() caller: Caller, @IdParam() id: number): Promise<FileDetail> {
    return this.files.detail(caller, id);
  }

  @Get(':id/rows')
  @Returns(rowPageSchema, "Some of a table's rows, in the file's order")
  rows(
    @CurrentCaller() caller: Caller,
    @IdParam() id: number,
    @Query({ schema: rowsWantedSchema }) wanted: RowsWanted,
  ): Promise<RowPage> {
    return this.tableRows.page(caller, id, wanted);
  }

  @Put(':id/reading')
  @Returns(fileDetailSchema, 'Read the original again as a new version, with these corrections and no others')
  correct(
    @CurrentCaller() caller: Caller,
    @IdParam() id: number,
    @Body({ schema: correctionsSchema }) corrections: Corrections,
  ): Promise<FileDetail> {
    return this.files.correct(caller, id, corrections);
  }

  @Put(':id')
  @Returns(okSchema, 'Mark a file internal-only, with every session that has used it')
  async change(
    @CurrentCaller() caller: Caller,
    @IdParam() id: number,
    @Body({ schema: fileChangeSchema }) change: FileChange,
  ): Promise<Ok> {
    if (change.internal_only) await this.files.markInternalOnly(caller.userId, id);
    return { ok: true };
  }

  @Delete(':id')
  @Returns(okSchema, 'Delete a file')
  async remove(@CurrentCaller() caller: Caller, @IdParam() id: number): Promise<Ok> {
    await this.files.remove(caller.userId, id);
    return { ok: true };
  }
}
