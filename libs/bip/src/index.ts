export { BipModule } from './bip.module.js';
export { Connections } from './connection/connections.service.js';
