import type { UserChange, UserView } from '@app/accounts/accounts.contract.js';
import { get, profileQuery } from '../../api/queries.js';
import { queryClient } from '../../api/query-client.js';
import { request } from '../../api/request.js';

export const usersQuery = get<UserView[]>('admin', 'users');

/** The admin may have changed their own account, so their profile is read again too. */
export async function refreshUsers(): Promise<void> {
  await queryClient.invalidateQueries(profileQuery);
  await queryClient.invalidateQueries({ ...usersQuery, exact: true });
}

export async function changeUser(id: number, change: UserChange): Promise<void> {
  await request('PUT', `/admin/users/${id}`, change);
  await refreshUsers();
}
