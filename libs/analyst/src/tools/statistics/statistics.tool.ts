import type { Catalog } from '../../catalog.js';
import { type StatisticsInput, statisticsInputSchema } from '../../tools.contract.js';
import type { Workbench } from '../../workbench.js';
import type { Tool } from '../tool.js';
import { correlation } from './correlation.js';
import { growth } from './growth.js';
import { guessStatistics, KEYWORDS } from './guess.js';
import { shares } from './shares.js';
import { trend } from './trend.js';

const KINDS = { year_on_year: growth, period_on_period: growth, trend, share: shares, correlation };

export class Statistics implements Tool<StatisticsInput> {
  readonly name = 'statistics';
  readonly description =
    'Growth and trend by the calendar, shares of a whole, and correlation. A filter on the date picks the periods to report and keeps their base; one on the "by" of a share keeps the whole. Example: {"kind": "year_on_year", "value": "Sales", "date": "Date", "period": "month", "by": "Region", "filters": [{"column": "Date", "values": ["2025-03"]}]}';
  readonly keywords = KEYWORDS.flatMap(([, keywords]) => keywords);
  readonly input = statisticsInputSchema;

  guess(question: string, catalog: Catalog): StatisticsInput | undefined {
    return guessStatistics(question, catalog);
  }

  execute(input: StatisticsInput, bench: Workbench): Promise<string> {
    return KINDS[input.kind](input, bench);
  }
}
