import type { Language } from '@app/core';
import type { Corrections } from '@app/sheets/reading.contract.js';
import { Injectable } from '@nestjs/common';
import { noteViews } from '../file-views.js';
import type { Offer } from '../files.contract.js';
import type { FileReading, StoredFile } from '../files.entity.js';
import { FilesStore } from '../files.store.js';
import { Readings } from '../readings.service.js';
import { carryOver } from './carry-over.js';

const isEmpty = ({ encoding, tables }: Corrections): boolean => !encoding && tables.length === 0;

@Injectable()
export class Offers {
  constructor(
    private readonly store: FilesStore,
    private readonly readings: Readings,
  ) {}

  /** For an uncorrected reading: the owner's latest corrections to another file with the same layout. */
  async find(file: StoredFile, reading: FileReading, language: Language): Promise<Offer | undefined> {
    if (!isEmpty(reading.corrections)) return undefined;

    for (const other of await this.store.listReadAgain(file.ownerId, reading.layout)) {
      const corrected = await this.store.reading(other.id);
      if (other.id === file.id || isEmpty(corrected.corrections)) continue;
      const { corrections, notes } = carryOver(
        corrected.corrections,
        await this.readings.resultOf(other, corrected),
        await this.readings.resultOf(file, reading),
      );
      return { file_id: other.id, file_name: other.name, corrections, notes: noteViews(notes, language) };
    }
    return undefined;
  }
}
