import { NetworkModule } from '@app/network';
import { Module } from '@nestjs/common';
import { EkuaibaoApi } from './ekuaibao.client.js';
import { Gateway } from './gateway.client.js';
import { LookupsApi } from './lookups.client.js';

const providers = [EkuaibaoApi, Gateway, LookupsApi];

@Module({ imports: [NetworkModule], providers, exports: providers })
export class ApiModule {}
