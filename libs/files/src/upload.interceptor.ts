import { rm } from 'node:fs/promises';
import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  PayloadTooLargeException,
} from '@nestjs/common';
import { FileInterceptor } from '@nestjs/platform-express';
import type { Request } from 'express';
import { catchError, concatMap, type Observable } from 'rxjs';
import { fileTooLarge } from './file-errors.js';
import { MAX_UPLOAD_BYTES } from './upload-limit.contract.js';

/** Saves the multipart field `file` to a temporary file, and removes that before the reply goes out. */
@Injectable()
export class UploadInterceptor extends FileInterceptor('file', {
  defParamCharset: 'utf8',
  limits: { fileSize: MAX_UPLOAD_BYTES + 1, files: 1, fields: 10, fieldSize: 1000 },
}) {
  override async intercept(context: ExecutionContext, next: CallHandler): Promise<Observable<unknown>> {
    const request = context.switchToHttp().getRequest<Request>();
    const cleanUp = async (): Promise<void> => request.file && rm(request.file.path, { force: true });
    try {
      return (await super.intercept(context, next)).pipe(
        concatMap((reply: unknown) => cleanUp().then(() => reply)),
        catchError((error: Error) => cleanUp().then(() => Promise.reject(error))),
      );
    } catch (error) {
      throw error instanceof PayloadTooLargeException ? fileTooLarge() : error;
    }
  }
}
