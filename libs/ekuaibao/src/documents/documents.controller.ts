import { CurrentCaller, type LoggedInCaller } from '@app/accounts';
import type { Caller } from '@app/core';
import { type FileDetail, fileDetailSchema } from '@app/files/files.contract.js';
import { Returns } from '@app/http';
import { Tasks } from '@app/tasks';
import { type Outcome, outcomeSchema } from '@app/tasks/tasks.contract.js';
import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import {
  documentCodeSchema,
  type DocumentList,
  type DocumentPage,
  documentPageSchema,
  documentsSchema,
  type ExpenseResult,
  expenseResultSchema,
  type Link,
  linkSchema,
  type OneDocument,
  oneDocumentSchema,
} from '../expenses.contract.js';
import { Documents } from './documents.service.js';
import { SubmitDocument } from './submit-document.capability.js';

const Code = (): ParameterDecorator => Param('code', { schema: documentCodeSchema.shape.code });

@Controller('api/expense/documents')
export class DocumentsController {
  constructor(
    private readonly documents: Documents,
    private readonly submitDocument: SubmitDocument,
    private readonly tasks: Tasks,
  ) {}

  @Get()
  @Returns(documentsSchema, 'A page of your requisitions in Ekuaibao')
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: documentPageSchema }) page: DocumentPage,
  ): Promise<DocumentList> {
    return this.documents.list(caller, page);
  }

  @Post('file')
  @Returns(fileDetailSchema, 'Save all your requisitions as an internal-only file for the analyst')
  save(@CurrentCaller() caller: Caller): Promise<FileDetail> {
    return this.documents.saveAsFile(caller);
  }

  @Get(':code')
  @Returns(oneDocumentSchema, 'One of your documents, and who holds it now')
  async byCode(@CurrentCaller() caller: Caller, @Code() code: string): Promise<OneDocument> {
    return { document: await this.documents.byCode(caller, code) };
  }

  @Post(':code/submit')
  @Returns(outcomeSchema(expenseResultSchema), 'Submit a draft for approval, after a form')
  async submit(
    @CurrentCaller() caller: LoggedInCaller,
    @Code() code: string,
  ): Promise<Outcome<ExpenseResult>> {
    const { task_id } = await this.tasks.start(this.submitDocument, { code }, caller);
    return this.tasks.outcomeFor(caller, task_id);
  }

  @Post(':code/link')
  @Returns(linkSchema, 'A single-use link to your document in Ekuaibao')
  link(@CurrentCaller() caller: Caller, @Code() code: string): Promise<Link> {
    return this.documents.linkTo(caller.userId, code);
  }
}
