import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { SavedAnalysis } from './saved-analysis.entity.js';

@Injectable()
export class SavedAnalysisStore {
  constructor(private readonly database: Database) {}

  save(saved: Omit<SavedAnalysis, 'id'> & { id?: number }): Promise<SavedAnalysis> {
    return this.database.run((db) => db.save(SavedAnalysis, saved));
  }

  list(where: { ownerId: number; id?: number }): Promise<SavedAnalysis[]> {
    return this.database.run((db) => db.find(SavedAnalysis, { where, order: { id: 'DESC' } }));
  }

  async remove(id: number): Promise<void> {
    await this.database.run((db) => db.delete(SavedAnalysis, { id }));
  }
}
