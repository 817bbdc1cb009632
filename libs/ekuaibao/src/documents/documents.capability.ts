import { abridged, type Caller, CapabilityRegistry, type DirectCapability, shortening } from '@app/core';
import { Injectable } from '@nestjs/common';
import {
  type DocumentCode,
  documentCodeSchema,
  type DocumentList,
  type DocumentPage,
  documentPageSchema,
  documentsSchema,
  type OneDocument,
  oneDocumentSchema,
} from '../expenses.contract.js';
import { GET_DOCUMENT, LIST_DOCUMENTS } from './documents.prompt.js';
import { Documents } from './documents.service.js';

@Injectable()
export class GetDocumentByCode implements DirectCapability<DocumentCode, OneDocument> {
  readonly name = 'get_document_by_code';
  readonly description = GET_DOCUMENT;
  readonly effect = 'reads';
  readonly reachesOutside = true;
  readonly input = documentCodeSchema;
  readonly output = oneDocumentSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly documents: Documents,
  ) {
    registry.register(this);
  }

  async call({ code }: DocumentCode, caller: Caller): Promise<OneDocument> {
    return { document: await this.documents.byCode(caller, code) };
  }
}

@Injectable()
export class ListMyDocuments implements DirectCapability<DocumentPage, DocumentList> {
  readonly name = 'list_my_documents';
  readonly description = LIST_DOCUMENTS;
  readonly effect = 'reads';
  readonly reachesOutside = true;
  readonly input = documentPageSchema;
  readonly output = documentsSchema;

  constructor(
    registry: CapabilityRegistry,
    private readonly documents: Documents,
  ) {
    registry.register(this);
  }

  call(page: DocumentPage, caller: Caller): Promise<DocumentList> {
    return this.documents.list(caller, page);
  }

  abridge(list: DocumentList, maxLength: number): DocumentList {
    return abridged(list, maxLength, [shortening('documents')]);
  }
}
