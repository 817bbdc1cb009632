import { Module } from '@nestjs/common';
import { Journal } from './journal.js';
import { JournalPurge } from './journal.purge.js';

@Module({ providers: [Journal, JournalPurge], exports: [Journal] })
export class JournalModule {}
