export { ClientAddress, clientAddress } from './client-address.js';
export { ErrorFilter, statusOf } from './error.filter.js';
export { ownOrigin } from './own-origin.js';
export * from './route.js';
export { Shutdown, shuttingDown } from './shutdown.js';
export { ValidationPipe } from './validation.pipe.js';
export { type EndedRequest, isUpgrade, watchRequests } from './watch-requests.js';
