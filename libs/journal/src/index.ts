export { Journal } from './journal.js';
export { JournalModule } from './journal.module.js';
export { HIDDEN, isSecret, redact } from './redact.js';
