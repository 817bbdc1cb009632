import { Module } from '@nestjs/common';
import { AskingModule } from './asking/asking.module.js';
import { ConnectionModule } from './connection/connection.module.js';

@Module({ imports: [AskingModule, ConnectionModule] })
export class BipModule {}
