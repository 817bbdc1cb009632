import { Module } from '@nestjs/common';
import { Nova } from './nova.service.js';

@Module({ providers: [Nova], exports: [Nova] })
export class NovaModule {}
