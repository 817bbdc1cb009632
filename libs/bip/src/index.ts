export { BipModule } from './bip.module.js';
