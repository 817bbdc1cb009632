import { Module } from '@nestjs/common';
import { Network } from './network.client.js';

@Module({ providers: [Network], exports: [Network] })
export class NetworkModule {}
