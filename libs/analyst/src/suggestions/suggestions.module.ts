import { Module } from '@nestjs/common';
import { BenchModule } from '../bench.module.js';
import { SuggestionsController } from './suggestions.controller.js';
import { Suggestions } from './suggestions.service.js';

@Module({ imports: [BenchModule], controllers: [SuggestionsController], providers: [Suggestions] })
export class SuggestionsModule {}
