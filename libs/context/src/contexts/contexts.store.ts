import { PurgeRegistry } from '@app/core';
import { Database, deleteBatch } from '@app/database';
import { Injectable } from '@nestjs/common';
import { type FindOptionsWhere, In, IsNull, LessThanOrEqual, MoreThan, Not } from 'typeorm';
import type { Overlay } from '../gathering/overlay.js';
import { StoredContext, StoredOverlay } from './contexts.entity.js';

/** For each user. They are counted apart, so that a client that polls does not push out another's updates. */
export const MAX_CONTEXTS = { plain: 200, updated: 50 };

export type KeptContext = Omit<StoredContext, 'overlayId'> & { overlay: Overlay | null };

@Injectable()
export class ContextsStore {
  constructor(
    purges: PurgeRegistry,
    private readonly database: Database,
  ) {
    purges.register({ name: 'expired contexts', run: () => this.removeExpired() });
  }

  find(ownerId: number, id: string): Promise<KeptContext | null> {
    return this.database.transaction(async (db) => {
      const row = await db.findOneBy(StoredContext, { id, ownerId, expiresAt: MoreThan(Date.now()) });
      if (!row) return null;
      const { overlayId, ...context } = row;
      return { ...context, overlay: overlayId ? await db.findOneBy(StoredOverlay, { id: overlayId }) : null };
    });
  }

  /** The last used first. */
  idsOf(ownerId: number): Promise<string[]> {
    return this.ids({ ownerId, expiresAt: MoreThan(Date.now()) });
  }

  /** Also drops the owner's least used contexts beyond the limit. */
  save({ overlay, ...context }: KeptContext): Promise<void> {
    return this.database.transaction(async (db) => {
      const isNewOverlay = overlay && !(await db.existsBy(StoredOverlay, { id: overlay.id }));
      if (isNewOverlay) await db.insert<object>(StoredOverlay, overlay);
      await db.upsert<object>(StoredContext, { ...context, overlayId: overlay?.id ?? null }, ['id']);

      const others = {
        ownerId: context.ownerId,
        id: Not(context.id),
        overlayId: overlay ? Not(IsNull()) : IsNull(),
      };
      const surplus = await this.ids(others, MAX_CONTEXTS[overlay ? 'updated' : 'plain'] - 1);
      if (surplus.length > 0) await db.delete(StoredContext, { id: In(surplus) });
      if (isNewOverlay) await this.dropUnusedOverlays();
    });
  }

  private removeExpired(): Promise<number> {
    return this.database.transaction(async (db) => {
      const removed = await deleteBatch(db, StoredContext, { expiresAt: LessThanOrEqual(Date.now()) });
      if (removed === 0) await this.dropUnusedOverlays();
      return removed;
    });
  }

  private async ids(where: FindOptionsWhere<StoredContext>, skip = 0): Promise<string[]> {
    const rows = await this.database.run((db) =>
      db.find(StoredContext, { select: { id: true }, where, order: { usedAt: 'DESC' }, skip, take: 1000 }),
    );
    return rows.map(({ id }) => id);
  }

  private async dropUnusedOverlays(): Promise<void> {
    await this.database.run((db) =>
      db.query(
        'DELETE FROM context_overlays WHERE id NOT IN (SELECT overlay_id FROM contexts WHERE overlay_id IS NOT NULL)',
      ),
    );
  }
}
