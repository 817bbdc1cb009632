export { AdminOnly, CurrentCaller, type LoggedInCaller, Open } from './access.js';
