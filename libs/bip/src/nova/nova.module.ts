import { NetworkModule } from '@app/network';
import { Module } from '@nestjs/common';
import { Nova } from './nova.service.js';

@Module({ imports: [NetworkModule], providers: [Nova], exports: [Nova] })
export class NovaModule {}
