import type { UserView } from '@app/accounts/accounts.contract.js';

/** Two users can share a name, but no username. */
export const fullName = ({ display_name, username }: Pick<UserView, 'display_name' | 'username'>): string =>
  display_name === username ? username : `${display_name} (${username})`;
