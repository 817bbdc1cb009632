import {
  EXTREME,
  GROUP,
  GROUPS,
  joined,
  MEASURE,
  MEASURES,
  ORDER,
  shapes,
  type Grammar,
  WITHIN,
} from './grammar.js';

const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');

// Alone, "table" or "data" may be a product or a department to filter by.
const THE_DATA = ['table', 'sheet', 'file', 'data', 'dataset', 'spreadsheet'].flatMap((noun) =>
  ['in the', 'in this', 'in my', 'from the', 'from this', 'does the', 'does this'].map(
    (start) => `${start} ${noun}`,
  ),
);

const chart = (names: string, bare = ''): string =>
  joined('|a|as|as a|in a|with a|using a', joined(names, 'chart|graph|plot|diagram') + bare);

export const english: Grammar = {
  words: {
    // No "a", "it", "me" or "us": as "A", "IT", "ME" and "US" they are values to filter by.
    filler: [
      "what is|what's|what are|what was|what were|how much|are there|is there|were there|are there any",
      'has|have|had|does|did|the|all|overall|only|,|compare|comparison|analyse|analyze|analysis|check|check for',
      'create|make|generate|display|showing|i want|i need|how did|how has|did we have|do we have',
      'please|can you|could you|calculate|compute|find|get|list|show|show me|give|give me|tell me',
      "our|any|how is|how's|who are|made|generated|placed|(|)",
      ...THE_DATA,
    ].join('|'),
    is: 'is|are|was|were|=|==|equals|equal to',
    all: 'all|all the',
    noun: 'value|values|column|columns',
    preposition: 'of|in|for|from|across|on|at|during|comes from|came from|come from',
    sum: 'total|totals|sum|sums|sum up|add up|grand total|sum total|in total|combined|altogether',
    average: 'average|averages|avg|mean|arithmetic mean|on average',
    median: 'median|medians',
    deviation: joined('|sample', 'standard deviation|std|std dev|stdev|stddev'),
    populationDeviation: joined('population', 'standard deviation|std|std dev|stdev|stddev'),
    max: 'max|maximum|highest|largest|biggest|greatest|most|best',
    min: 'min|minimum|lowest|smallest|least|fewest|worst',
    latest: 'latest|most recent',
    earliest: 'earliest',
    count: 'count|counts|count of|number of|row count|record count|count rows|count the rows',
    howMany: 'how many',
    distinct: 'distinct|unique|different',
    rows: 'row|rows|record|records|entry|entries',
    by: 'by|grouped by|group by|broken down by|split by',
    each: 'per|each|by each|for every',
    and: 'and|&|,',
    which: 'which|what',
    with: 'with',
    top: 'top',
    bottom: 'bottom',
    rank: 'rank|ranked|ranking|sort|sorted|ordered',
    descending:
      'descending|descending order|highest first|largest first|highest to lowest|high to low|largest to smallest',
    ascending:
      'ascending|ascending order|lowest first|smallest first|lowest to highest|low to high|smallest to largest',
    where: 'where|when|whose|that|with|having',
    isNot: "is not|are not|isn't|!=|≠|<>|not equal to|is not equal to",
    not: 'not|non|excluding|exclude|excl|except|without|other than|apart from|outside|but not|not including',
    kind: 'region|department|category|channel',
    or: 'or',
    versus: 'vs|versus|against',
    over: 'over|above|more than|greater than|higher than|larger than|exceeding|exceed|exceeds|>',
    atLeast: 'at least|no less than|not less than|greater than or equal to|>=|≥',
    under: 'under|below|less than|lower than|smaller than|fewer than|<',
    atMost: 'at most|no more than|not more than|up to|less than or equal to|<=|≤',
    orMore: joined('or|and', 'more|over|above|higher'),
    orLess: joined('or|and', 'less|under|below|lower|fewer'),
    between: 'between',
    to: 'to|through|~|–',
    after: 'after',
    before: 'before|prior to',
    since: 'since|on or after',
    until: 'until|through|up to|on or before',
    onwards: 'onwards|onward|or later',
    empty: 'empty|blank|null|missing',
    notEmpty: joined('not|non', 'empty|blank|null|missing'),
    negative: 'negative|a negative',
    positive: 'positive|a positive',
    than: 'than|compared to|compared with',
    difference: 'difference|change|changed|increase|decrease|higher|lower|more|less',
    share: joined(
      '|what',
      'share|shares|percentage of|percent of|% of|proportion|fraction of|percentage share',
    ).concat('|breakdown|percentage breakdown|composition|distribution|rate'),
    yearOnYear: joined('year on year|year over year|yoy', '|growth|growth rate|change').concat(
      '|',
      joined('compared to|compared with|vs|versus', 'the same period last year|same period last year'),
    ),
    growth: 'growth|growth rate|growth rates|grow|grew|grown',
    periodOnPeriod: joined(
      'mom|qoq|month on month|month over month|quarter on quarter|quarter over quarter',
      '|change',
    ),
    trend: 'trend|trends|over time|change over time|changed over time',
    correlation: joined('correlation|correlations', '|between').concat(
      '|correlated|correlate|correlation matrix|relationship between|',
      joined('|pearson', 'correlation|correlation coefficient', '|between'),
    ),
    quality: joined('data quality', '|report|issues|problems').concat(
      '|profile the data|data profile|profile|diagnose|diagnose the data|quality of the data',
    ),
    overview: [
      'overview|an overview|data overview|summary statistics',
      joined(
        'describe|summarize|summarise|analyze|analyse|overview of|an overview of',
        'the|this|my',
        'data|file|table',
      ),
    ].join('|'),
    missing: joined('missing|empty|blank|null', 'values|cells|data').concat(
      '|nulls|blanks|which columns have missing values',
    ),
    outliers: 'outlier|outliers|anomalies',
    duplicates: 'duplicates|duplicate|duplicated',
    line: chart('line'),
    bar: chart('bar|column|grouped bar'),
    horizontalBar: chart('horizontal bar'),
    pie: chart('pie'),
    scatter: chart('scatter', '|scatter'),
    heatmap: chart('heatmap', '|heatmap'),
    waterfall: chart('waterfall', '|waterfall'),
    chart: 'chart|a chart|as a chart|graph|a graph|plot|draw|visualise|visualize',
  },
  grains: {
    day: { noun: 'day|days|date', periodic: 'daily' },
    month: { noun: 'month|months', periodic: 'monthly' },
    quarter: { noun: 'quarter|quarters', periodic: 'quarterly' },
    year: { noun: 'year|years', periodic: 'yearly|annual|annually' },
  },
  sources: (name) => ['sheet', 'table', 'file'].flatMap((noun) => [`${noun} ${name}`, `${name} ${noun}`]),
  readNumber: (text) => (NUMBERS.includes(text) ? NUMBERS.indexOf(text) + 1 : undefined),
  shapes: shapes(
    MEASURES, // highest and lowest age
    `${MEASURES} [by each] ${GROUPS}`, // average price per category and year
    `[by each] ${GROUPS} ${MEASURES} ([by each] (?<moreGroups> column))?`, // monthly sales by region
    `which? ([top bottom] number? | number [top bottom]) ${GROUP} rank? by ${MEASURE}`, // top 5 products by revenue
    `([max min] number | number [max min]) ${GROUP} by ${MEASURE}`, // 3 largest regions by sales
    `which number? ${GROUP} ${EXTREME} ${MEASURE}`, // which region has the highest total sales
    `(top? number)? ${GROUP} with ${EXTREME} ${MEASURE}`, // the 3 regions with the lowest cost
    `[top bottom] number? ${GROUP} by ${MEASURE} ${WITHIN}`, // top 2 products by sales in each region
    `[top bottom] number? ${GROUP} ${WITHIN} by ${MEASURE}`, // top product in each region by sales
    `which ${GROUP} ${EXTREME} ${MEASURE} ${WITHIN}`, // which product has the highest sales in each region
    `rank ${GROUP} by ${MEASURE} ${ORDER}?`, // rank departments by budget
    `${GROUP} rank by ${MEASURE} ${ORDER}?`, // departments sorted by budget, lowest first
    `${MEASURE} [by each] ${GROUP} (rank | rank? ${ORDER})`, // total sales by region, highest first
  ),
};
