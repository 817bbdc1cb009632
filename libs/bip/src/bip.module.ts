import { Module } from '@nestjs/common';
import { AskingModule } from './asking/asking.module.js';
import { BrowsingModule } from './browsing/browsing.module.js';
import { ConnectionModule } from './connection/connection.module.js';

@Module({ imports: [AskingModule, BrowsingModule, ConnectionModule] })
export class BipModule {}
