import { Injectable } from '@nestjs/common';
import { StoredValues } from './stored-values.store.js';

/** When the backup was made that this installation was last restored from. */
export const RESTORED_FROM = 'restored_from';

@Injectable()
export class Restores {
  constructor(private readonly values: StoredValues) {}

  /** Work that came back from a backup may have gone on after it was made, of which no record is left here. */
  async broughtBack(begunAt: number): Promise<boolean> {
    const backedUpAt = await this.values.get(RESTORED_FROM);
    return typeof backedUpAt === 'number' && begunAt <= backedUpAt;
  }
}
