import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { useBrowser } from '../browser/visitor.js';
import type { Atrium } from '../support/atrium.js';
import { done } from '../support/fixtures.js';
import { ScriptedModel } from '../support/scripted-model.js';
import { inEachSandbox, python, startWithPython } from './analyst.js';

const SALES = Array.from(
  { length: 60 },
  (_, at) => `${['华东', '华南', '华北'][at % 3]},${((at * 37) % 90) - 10}.5`,
);
const BOX_PLOT = `import matplotlib.pyplot as plt
plt.rcParams["font.sans-serif"] = ["SimHei"]
plt.rcParams["font.family"] = "SimHei"
df.boxplot(column="利润", by="区域")
plt.title("各区域利润分布")
plt.suptitle("")
plt.tight_layout()
plt.show()`;

const visit = useBrowser();
inEachSandbox((sandbox) => {
  let atrium: Atrium;
  let model: ScriptedModel;

  beforeAll(async () => {
    model = await ScriptedModel.start();
    atrium = await startWithPython(model, sandbox());
  });
  afterAll(async () => {
    await atrium?.stop();
    await model.stop();
  });

  test('a figure drawn with code is the only chart of its answer, also after a reload', async () => {
    model.script(python(BOX_PLOT), done('各区域的利润分布见下图。'));
    const user = await visit(atrium);
    await user.logIn();
    await user.upload('利润.csv', ['区域,利润', ...SALES].join('\n'));
    await user.ask('用代码画分组箱线图');
    const figure = user.answers.getByRole('img', { name: '各区域利润分布' });
    await figure.waitFor();
    await user.page.reload();
    await figure.waitFor();

    const [session] = await user.api.ok('GET', '/api/sessions');
    const [, answer] = await user.api.ok('GET', `/api/sessions/${session.id}/messages`);
    expect(answer.metadata.charts).toMatchObject([{ type: 'image' }]);
  });

  test('Chinese is drawn as characters, where a missing font would draw the same box for each', async () => {
    const titled = (title: string) => `plt.figure(); plt.title("${title}", fontfamily="Arial"); plt.show()`;
    model.script(python(['华东', '华南', '华东'].map(titled).join('\n')), done('见图。'));
    const user = await atrium.newUser();
    const { id } = await user.upload('利润.csv', ['区域,利润', ...SALES].join('\n'));
    const [east, south, eastAgain] = (await user.ask('用代码画图', { file_ids: [id] })).charts;
    expect([east.image === south.image, east.image === eastAgain.image]).toEqual([false, true]);
  });
});
