export { obstacleOf } from './obstacle.js';
export { Network } from './network.client.js';
export { NetworkModule } from './network.module.js';
