import type { BipConnection } from '@app/bip/connection.contract.js';
import { get } from '../api/queries.js';

export const connectionQuery = get<BipConnection>('bip', 'session');

export const LOGIN_NEEDED = 'BIP_SESSION_REQUIRED';
