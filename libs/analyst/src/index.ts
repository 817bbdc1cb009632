export { AnalystModule } from './analyst.module.js';
export { AnalyzeData } from './analyze-data.capability.js';
