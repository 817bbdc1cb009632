import { Database } from '@app/database';
import { Injectable } from '@nestjs/common';
import { OAuthRecordsStore } from './oauth-records.store.js';

const KIND = 'RegistrationCount';

export const REGISTRATION_WINDOW_S = 15 * 60;

// A whole office may share one address.
const MAX_REGISTRATIONS = 60;

@Injectable()
export class RegistrationThrottle {
  constructor(
    private readonly database: Database,
    private readonly records: OAuthRecordsStore,
  ) {}

  /** Counts an attempt to register a client, unless the address has had its share. */
  admit(address: string): Promise<boolean> {
    return this.database.transaction(async () => {
      const count = Number((await this.records.find(KIND, address))?.count ?? 0);
      if (count >= MAX_REGISTRATIONS) return false;
      if (count === 0) await this.records.put(KIND, address, { count: 1 }, REGISTRATION_WINDOW_S);
      else await this.records.rewrite(KIND, address, { count: count + 1 });
      return true;
    });
  }
}
