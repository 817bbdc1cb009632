import { Module } from '@nestjs/common';
import { BenchModule } from '../bench.module.js';
import { DescribeFile } from './describe-file.capability.js';
import { FileResources } from './file-resources.js';
import { ListFiles } from './list-files.capability.js';
import { UploadFile } from './upload-file.capability.js';

@Module({ imports: [BenchModule], providers: [ListFiles, UploadFile, DescribeFile, FileResources] })
export class FileToolsModule {}
