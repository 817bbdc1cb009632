export { EkuaibaoModule } from './ekuaibao.module.js';
