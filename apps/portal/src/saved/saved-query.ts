import type { SavedAnalysisView } from '@app/analyst/saved.contract.js';
import { get } from '../api/queries.js';

export const savedQuery = get<SavedAnalysisView[]>('saved-analyses');
