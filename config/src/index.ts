export type { ProfileName } from './environment.js';
export * from './settings.js';
export * from './bip-registry.js';
export type { DirectHosts, NetworkSettings, ProxyServer } from './network.js';
export { type OutsideDatabase, OWN_DATABASE } from './outside-databases.js';
export { WrongSettings } from './wrong-settings.js';
