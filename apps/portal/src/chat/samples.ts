import type { Language } from '@app/core/core.contract.js';
import type { FileView } from '@app/files/files.contract.js';
import englishUrl from '../../../../samples/sales.xlsx?url';
import chineseUrl from '../../../../samples/销售.xlsx?url';
import { filesQuery } from '../api/queries.js';
import { queryClient } from '../api/query-client.js';
import { reach } from '../api/request.js';
import { uploadFile } from '../files/upload.js';

interface Sample {
  name: string;
  url: string;
  /** Rules can answer each of these, so they work before any model is connected. */
  questions: string[];
}

export const SAMPLES: Record<Language, Sample> = {
  en: {
    name: 'sample-sales.xlsx',
    url: englishUrl,
    questions: [
      'What is the total Revenue by Region?',
      'What are the top 3 products by total Revenue?',
      'What is the average Quantity by Channel?',
      'Which Department has the highest Budget?',
      'Bar chart of Revenue by Region',
      'Monthly Revenue trend line chart',
      'Pie chart of Budget share by Department',
      'Month on month growth of Revenue',
    ],
  },
  zh: {
    name: '销售示例.xlsx',
    url: chineseUrl,
    questions: [
      '各区域的销售额合计',
      '销售额最高的前3个产品',
      '各渠道的平均销量',
      '哪个部门的预算最高？',
      '各区域销售额柱状图',
      '月度销售额趋势折线图',
      '各部门预算占比饼图',
      '销售额的环比增长',
    ],
  },
};

/** The user's own copy of the sample, which is uploaded the first time. */
export async function copyOf({ name, url }: Sample): Promise<FileView> {
  const [files, response] = await Promise.all([queryClient.fetchQuery(filesQuery), reach(url)]);
  const sample = new File([await response.blob()], name);
  return files.find((file) => file.name === name && file.size === sample.size) ?? uploadFile(sample);
}
