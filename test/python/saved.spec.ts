import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Atrium } from '../support/atrium.js';
import { done, workbook } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { inEachSandbox, python, startWithPython } from './analyst.js';

inEachSandbox((sandbox) => {
  let atrium: Atrium;
  let model: ScriptedModel;

  beforeAll(async () => {
    model = await ScriptedModel.start();
    atrium = await startWithPython(model, sandbox());
  });
  afterAll(() => Promise.all([atrium?.stop(), model.stop()]));

  test("Python blocks repeat on April's file, with its period in their figure", async () => {
    const user = await atrium.newUser();
    const rows = [
      ['2025-03-02', '华东', 310.25],
      ['2025-03-31', '华南', 320.5],
    ];
    const march = await user.upload('a.xlsx', workbook({ 销售: [['日期', '区域', '销售额'], ...rows] }));
    const april = await user.upload(
      'b.xlsx',
      workbook({
        说明: [
          ['项', '值'],
          ['版本', 2],
        ],
        销售: [['日期', '区域', '销售金额'], ...rows, ['2025-04-30', '华北', 420.75]],
      }),
    );
    model.script(
      python(`m = df[(df['日期'] >= '2025-03-01') & (df['日期'] < '2025-04-01')]`),
      python('print(no_such_name)'),
      python(`t = m.groupby('区域')['销售额'].sum()\nprint(t)\nt.plot.bar()\nplt.title('2025年3月各区域')`),
      done('华南为 320.5。'),
    );
    const { task_id } = await user.ask('用代码看看', { file_ids: [march.id] });
    const { id } = await user.ok('POST', '/api/saved-analyses', { task_id });

    const again = await user.ok('POST', `/api/saved-analyses/${id}/run`, {
      file_ids: [april.id],
      mapping: { 销售额: '销售金额' },
    });
    expect(again.reply).toContain('| 华北 | 420.75 |');
    expect(again.figures).toMatchObject([{ text: '420.75', verified: true }]);
    expect(again.charts).toMatchObject([{ type: 'image', title: '2025年4月各区域' }]);
  });
});
