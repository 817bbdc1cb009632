import { type Chance, times } from '../../apps/simulators/src/nova/college/chance.js';

const ROWS = 1000;
const CUSTOMERS = ['Alder', 'Birch', 'Cedar', 'Elm', 'Hazel', 'Larch', 'Maple', 'Rowan'];

/** Letters only, since a report's digits are held against its results. */
export const inLetters = (number: number) => String(number).replace(/\d/g, (digit) => 'bcdfghjkmn'[+digit]!);

/** A word that is in one user's files and questions, and nowhere else. */
export const markOf = (user: number) => `Qz${inLetters(user)}zq`;

export const marksIn = (text: string) => [...new Set(text.match(/Qz[a-z]+?zq/g))];

export const TOP_CUSTOMER_SQL =
  "SELECT customer, sum(amount) AS total FROM df WHERE status = 'paid' GROUP BY ALL ORDER BY total DESC";

export const reportOn = (customer: string, total: number) =>
  `${customer} paid the most: ${total.toFixed(2)}.`;

/** A table of one user's own, and the report that its rows call for. */
export function makeOrders(mark: string, chance: Chance) {
  const orders = times(ROWS, () => ({
    customer: `${chance.pick(CUSTOMERS)} ${mark}`,
    status: chance.oneIn(5) ? 'open' : 'paid',
    cents: chance.between(100, 999_999),
  }));
  const paid = new Map<string, number>();
  for (const { customer, status, cents } of orders) {
    if (status === 'paid') paid.set(customer, (paid.get(customer) ?? 0) + cents);
  }
  const [top, cents] = [...paid].reduce((a, b) => (b[1] > a[1] ? b : a));
  const lines = orders.map(
    ({ customer, status, cents }) => `${customer},${status},${(cents / 100).toFixed(2)}`,
  );
  return { csv: ['customer,status,amount', ...lines, ''].join('\n'), report: reportOn(top, cents / 100) };
}

export type Orders = ReturnType<typeof makeOrders>;
