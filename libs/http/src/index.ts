export { ErrorFilter, statusOf } from './error.filter.js';
export { ownOrigin } from './own-origin.js';
export * from './route.js';
export { ValidationPipe } from './validation.pipe.js';
