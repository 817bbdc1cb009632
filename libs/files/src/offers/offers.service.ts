import { type Caller, maySee } from '@app/core';
import type { Corrections } from '@app/sheets/reading.contract.js';
import { Injectable } from '@nestjs/common';
import { noteViews } from '../file-views.js';
import type { Offer } from '../files.contract.js';
import type { FileReading, StoredFile } from '../files.entity.js';
import { FilesStore } from '../files.store.js';
import { Readings } from '../readings.service.js';
import type { ReadResult } from '../stored-reading.contract.js';
import { carryOver } from './carry-over.js';

const COMPARED_FILES = 50;

export const isEmpty = ({ encoding, tables }: Corrections): boolean => !encoding && tables.length === 0;

@Injectable()
export class Offers {
  constructor(
    private readonly store: FilesStore,
    private readonly readings: Readings,
  ) {}

  /** The owner's latest corrections to another file with the same layout, unless this one has no need of them. */
  async find(file: StoredFile, next: ReadResult, caller: Caller): Promise<Offer | undefined> {
    for (const other of (await this.store.listReadAgain(file.ownerId)).slice(0, COMPARED_FILES)) {
      if (!maySee(caller, other.internalOnly)) continue;
      const corrected = await this.store.reading(other.id);
      if (other.id === file.id || isEmpty(corrected.corrections)) continue;
      const fitted = carryOver(corrected.corrections, await this.decodedLike(next, other, corrected), next);
      if (!fitted) continue;

      const notes = noteViews(fitted.notes, caller.language);
      const offer = { file_id: other.id, file_name: other.name, corrections: fitted.corrections, notes };
      return notes.length > 0 ? offer : undefined;
    }
    return undefined;
  }

  /** While the next file is garbled as this one first was, only their garbled cells can be compared. */
  private async decodedLike(next: ReadResult, file: StoredFile, corrected: FileReading): Promise<ReadResult> {
    const first = corrected.corrections.encoding && (await this.store.reading(file.id, 1));
    const source = first && first.content.encoding === next.reading.encoding ? first : corrected;
    return { reading: corrected.content, grids: await this.readings.gridsOf(file, source) };
  }
}
