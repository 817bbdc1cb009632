import { once } from 'node:events';

export interface ToolContext {
  /** Asks several things at once, by key. On 2026 the tool then starts again, and gets the answers here. */
  ask: (requests: Record<string, object>, withdrawal?: AbortSignal) => Promise<Record<string, any>>;
  progress: (step: number, total: number, message: string) => Promise<void>;
  signal: AbortSignal;
}

export interface OutsideTool {
  description?: string;
  inputSchema?: object;
  annotations?: object;
  run(input: any, context: ToolContext): object | Promise<object>;
}

export const textResult = (text: string) => ({ content: [{ type: 'text', text }] });

export const question = (message: string) => ({
  message,
  requestedSchema: { type: 'object', properties: { answer: { type: 'string' } }, required: ['answer'] },
});

/** One field of each of the eight kinds that MCP has. */
export const BOOKING_FORM = {
  message: 'Which room do you need?',
  requestedSchema: {
    type: 'object',
    properties: {
      email: { type: 'string', title: 'Email', description: 'For the confirmation', format: 'email' },
      people: { type: 'integer', title: 'People', minimum: 1, maximum: 20, default: 4 },
      catering: { type: 'boolean', title: 'Catering', default: false },
      floor: { type: 'string', title: 'Floor', enum: ['ground', 'first'], default: 'ground' },
      layout: {
        type: 'string',
        title: 'Layout',
        oneOf: [
          { const: 'u', title: 'U-shape' },
          { const: 'rows', title: 'Rows of chairs' },
        ],
      },
      slot: { type: 'string', title: 'Time', enum: ['am', 'pm'], enumNames: ['Morning', 'Afternoon'] },
      drinks: { type: 'array', title: 'Drinks', items: { type: 'string', enum: ['tea', 'coffee'] } },
      equipment: {
        type: 'array',
        title: 'Equipment',
        maxItems: 2,
        items: {
          anyOf: [
            { const: 'screen', title: 'Screen' },
            { const: 'board', title: 'Whiteboard' },
            { const: 'phone', title: 'Conference phone' },
          ],
        },
      },
    },
    required: ['email', 'layout'],
  },
};

const STOCK = [
  { item: 'Bolts', warehouse: 'North', units: 120, price: 0.25 },
  { item: 'Nuts', warehouse: 'North', units: 80, price: 0.1 },
  { item: 'Hinges', warehouse: 'South', units: 35, price: 4.5 },
];

/** A tool that asks replies with the JSON of what it was told. */
export const OUTSIDE_TOOLS: Record<string, OutsideTool> = {
  book_room: {
    description: 'Books a meeting room.',
    run: async (_, { ask }) => textResult(JSON.stringify((await ask({ room: BOOKING_FORM })).room)),
  },

  stock: {
    description: 'Lists what is in stock.',
    inputSchema: {
      type: 'object',
      properties: {
        min_units: { type: 'integer', title: 'Fewest units', minimum: 0 },
        warehouse: { anyOf: [{ type: 'string' }, { type: 'null' }], title: 'Warehouse', default: null },
        except: { type: 'array', title: 'Except', items: { type: 'string' } },
      },
      required: ['min_units'],
    },
    async run({ min_units, warehouse, except = [] }, { progress }) {
      await progress(1, 2, 'Counting');
      const items = STOCK.filter(
        (row) =>
          row.units >= min_units && !except.includes(row.item) && (!warehouse || row.warehouse === warehouse),
      );
      await progress(2, 2, 'Pricing');
      return { ...textResult(JSON.stringify({ items })), structuredContent: { items } };
    },
  },

  interview: {
    async run(_, { ask }) {
      const first = await ask({ city: question('Which city?'), day: question('Which day?') });
      const second = await ask({ hotel: question(`Which hotel in ${first.city.content?.answer}?`) });
      return textResult(JSON.stringify({ ...first, ...second }));
    },
  },

  link_account: {
    async run({ url }, { ask }) {
      const { page } = await ask({
        page: { mode: 'url', message: 'Sign in first.', url, elicitationId: '1' },
      });
      return textResult(JSON.stringify(page));
    },
  },

  reply_with: { run: (result) => result },

  never_ends: {
    async run(_, { progress, signal }) {
      const stopped = once(signal, 'abort');
      await progress(1, 2, 'Started');
      await stopped;
      return textResult('Stopped');
    },
  },
};
