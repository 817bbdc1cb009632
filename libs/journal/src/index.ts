export { Journal } from './journal.js';
export { JournalModule } from './journal.module.js';
export { redact } from './redact.js';
