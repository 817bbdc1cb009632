export { ErrorFilter } from './error.filter.js';
export * from './route.js';
export { ValidationPipe } from './validation.pipe.js';
