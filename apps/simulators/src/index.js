export { STAFF } from './ekuaibao/company/people.js';
export { EkuaibaoSimulator } from './ekuaibao/ekuaibao-simulator.js';
export { STUDENTS } from './nova/college/people.js';
export { CURRENT_YEAR_ID, PLANTED_REMARKS } from './nova/college/teaching.js';
export { EXPIRIES } from './nova/failures.js';
export { NovaSimulator } from './nova/nova-simulator.js';
export { PROFILES } from './nova/site.js';
