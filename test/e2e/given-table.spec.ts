import { expect, test } from '@jest/globals';
import { Users } from '@app/accounts';
import { Settings } from '@app/config';
import { Files } from '@app/files';
import { withApp } from '../../apps/server/src/with-app.js';
import { freshStorage } from '../support/storage.js';

test('rows of JSON values become a file in which text stays text and numbers stay exact', async () => {
  await withApp(new Settings({ ...(await freshStorage()), SANDBOX_PYTHON: 'off' }), async (app) => {
    const { id: userId } = await app.get(Users).add({ username: 'someone' });
    const add = (columns: string[], rows: unknown[][]) =>
      app.get(Files).addTable({ userId, language: 'en' }, { name: 'stock v1.2', columns, rows });

    const file = await add(
      ['item', 'code', 'size', 'weight', 'price', 'since', 'sold', 'more'],
      [
        ['=1+1', '007', '1,5', 1.234, '12345678901234567.89', '2025-03-01', true, { a: [1] }],
        ['Only a name'],
        ['螺丝', '12', '2,25', 0.1, '0.10', '2025-03-02', false, null],
      ],
    );
    expect(file).toMatchObject({ name: 'stock v1.2.xlsx', tables: [{ name: 'df_stock_v1_2', rows: 3 }] });
    const { columns, preview } = file.tables[0]!;
    expect(columns.map(({ type }) => type).join(' ')).toBe('text text text number number date boolean text');
    expect(columns.map(({ sum }) => sum).filter(Boolean)).toEqual(['1.334', '12345678901234567.99']);
    expect(preview[0]).toMatchObject({ 0: '=1+1', 1: '007', 2: '1,5', 7: '{"a":[1]}' });

    expect(await add(['a', 'b'], [])).toMatchObject({ rows: 0, cols: 2 });
    await expect(add([], [])).rejects.toThrow('no columns');
  });
});
