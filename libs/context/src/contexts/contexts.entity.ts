import { TimeColumn } from '@app/database';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Assembly } from '../gathering/assemble.js';
import type { Fingerprint } from '../gathering/delta.js';
import type { Wanted } from '../gathering/order.js';
import type { OverlayEntry } from '../gathering/overlay.js';

/** How to gather a context again, and what was sent. The content itself is not stored. */
@Entity('contexts')
export class StoredContext {
  @PrimaryColumn('varchar') id!: string;
  @Column('integer') ownerId!: number;
  @Column('simple-json') request!: Wanted;
  @Column('varchar', { nullable: true }) overlayId!: string | null;
  @Column('simple-json') fingerprint!: Fingerprint;
  @Column('simple-json') lists!: Assembly['lists'];
  /** It was sent to a caller from whom nothing is withheld. */
  @Column('boolean') mayHoldInternal!: boolean;
  @TimeColumn() usedAt!: number;
  @TimeColumn() expiresAt!: number;
}

/** Apart from its contexts, so that one which follows another by `since` does not write it again. */
@Entity('context_overlays')
export class StoredOverlay {
  @PrimaryColumn('varchar') id!: string;
  @Column('simple-json') entries!: OverlayEntry[];
}
