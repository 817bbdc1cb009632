import { z } from 'zod';
import { chartTypeSchema } from './tools.contract.js';

const positionSchema = z.number().int().nonnegative();

export const chartLayoutSchema = z
  .object({
    type: chartTypeSchema,
    x: positionSchema,
    y: z.array(positionSchema),
    color: positionSchema.optional(),
    timeline: z
      .boolean()
      .optional()
      .describe('The labels are periods, so they are not ranked and may have gaps'),
    horizontal: z.boolean().optional().describe('By default, bars lie down when their labels are long'),
    correlation: z.boolean().optional().describe('The values run from -1 to 1'),
    percent: z
      .array(positionSchema)
      .optional()
      .describe('The columns whose fractions are shown as percentages'),
    changes: z.boolean().optional().describe("A waterfall's steps are the differences between the values"),
  })
  .describe("Which of the result's columns, counted from 0, are drawn where");
export type ChartLayout = z.infer<typeof chartLayoutSchema>;

const plotlyFigureSchema = z.object({ data: z.array(z.looseObject({})), layout: z.looseObject({}) });
export type PlotlyFigure = z.infer<typeof plotlyFigureSchema>;

export const chartSchema = z
  .object({
    type: z.enum([...chartTypeSchema.options, 'image']),
    title: z.string(),
    note: z.string().optional().describe('What was sampled, merged or left out'),
    result: z.string().optional().describe('The id of the result that it shows'),
    layout: chartLayoutSchema.optional(),
    figure: plotlyFigureSchema.optional().describe('Plotly JSON'),
    image: z.string().optional().describe('A PNG data URI, for a figure drawn by Python'),
    html: z.string().optional().describe('A fragment for other sites to embed'),
  })
  .meta({ id: 'Chart' });
export type Chart = z.infer<typeof chartSchema>;

/** Where the server offers Plotly, to the portal and to embedded charts. */
export const PLOTLY_PATH = '/assets/plotly.min.js';

const CHINESE_TOOLBAR = {
  Zoom: '框选放大',
  Pan: '平移',
  'Zoom in': '放大',
  'Zoom out': '缩小',
  'Reset axes': '复原',
  'Download plot as a PNG': '下载 PNG 图片',
  'Taking snapshot - this may take a few seconds': '正在生成图片…',
  'Snapshot succeeded': '图片已生成',
};

/** The toolbar is in English unless a page adds `locale: 'zh'`. */
export const PLOTLY_CONFIG = {
  locales: { zh: { dictionary: CHINESE_TOOLBAR } },
  responsive: true,
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  modeBarButtons: [['zoom2d', 'pan2d', 'zoomIn2d', 'zoomOut2d', 'resetScale2d', 'toImage']],
};

/** For a page that shows the title as a caption, which wraps where Plotly's own title is cut off. */
export function withoutTitle({ data, layout: { title, ...layout } }: PlotlyFigure): PlotlyFigure {
  return { data, layout: { ...layout, margin: { ...(layout.margin as object), t: 36 } } };
}

/** With no model, the text only lists what is drawn, and would push the charts off the screen. A warning comes first. */
export function chartsLead(mode: string, reply: string): boolean {
  return mode === 'rules' && !reply.includes('⚠');
}
