export { STAFF } from './ekuaibao/company/people.js';
export type { Field } from './ekuaibao/company/templates.js';
export { type Call, EkuaibaoSimulator } from './ekuaibao/ekuaibao-simulator.js';
export type { Fault } from './ekuaibao/faults.js';
