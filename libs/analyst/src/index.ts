export { AnalystModule } from './analyst.module.js';
export { AnalyzeData } from './analyze-data.capability.js';
export { RunSavedAnalysis } from './saved/run-saved-analysis.capability.js';
export { SavedAnalyses } from './saved/saved-analyses.service.js';
