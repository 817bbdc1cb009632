import type { ContextItem, ContextProvider } from '@app/core';

const HOLIDAYS = [
  { name: '元旦', date: '2027-01-01' },
  { name: '春节', date: '2027-02-06' },
];

export class HolidaysProvider implements ContextProvider {
  name = 'holidays';
  version = '1.0.0';
  capabilities = { restricted: false, ttlSeconds: 3600 };

  getContext(): Promise<ContextItem[]> {
    return Promise.resolve(HOLIDAYS.map((day, index) => ({ path: [index], renderings: [() => day] })));
  }
}
