import type { Entry } from './directory.js';

/** The API has no call for these. Each row is a code, its name, and other names. */
const TABLES: Record<string, [string, string, ...string[]][]> = {
  CabinType: [
    ['ECONOMY', '经济舱', 'economy', 'economy class'],
    ['BUSINESS', '商务舱', '公务舱', 'business class'],
    ['FIRST', '头等舱', 'first class'],
  ],
  TrainSeatType: [
    ['ED', '二等座', 'second class'],
    ['YD', '一等座', 'first class'],
    ['SW', '商务座', 'business class'],
    ['YZ', '硬座', 'hard seat'],
    ['RZ', '软座', 'soft seat'],
    ['YW', '硬卧', 'hard sleeper'],
    ['RW', '软卧', 'soft sleeper'],
    ['GJRW', '高级软卧'],
    ['DW', '高铁动卧'],
    ['DW2', '动卧'],
    ['XKTYZ', '新空调硬座'],
    ['XKTYW', '新空调硬卧'],
    ['XKTRW', '新空调软卧'],
    ['RWDRZ', '软卧代软座'],
  ],
  CruiseCabinType: [
    ['YI', '一等舱', 'first class'],
    ['ER', '二等舱', 'second class'],
    ['SAN', '三等舱', 'third class'],
    ['SI', '四等舱', 'fourth class'],
  ],
};

export const ENUMS = new Map<string, Entry[]>(
  Object.entries(TABLES).map(([kind, rows]) => [
    kind,
    rows.map(([id, name, ...otherNames]) => ({ id, name, label: name, otherNames })),
  ]),
);
