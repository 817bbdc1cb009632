import { EXTREME, GROUP, GROUPS, MEASURE, MEASURES, ORDER, shapes, type Grammar } from './grammar.js';

const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');

// Alone, "table" or "data" may be a product or a department to filter by.
const THE_DATA = ['table', 'sheet', 'file', 'data', 'dataset', 'spreadsheet'].flatMap((noun) =>
  ['in the', 'in this', 'in my', 'from the', 'from this', 'does the', 'does this'].map(
    (start) => `${start} ${noun}`,
  ),
);

export const english: Grammar = {
  words: {
    // No "a", "it", "me" or "us": as "A", "IT", "ME" and "US" they are values to filter by.
    filler: [
      "what is|what's|what are|what was|what were|how much|is|are|was|were|are there|is there",
      'has|have|had|does|the|all|overall|,',
      'please|can you|could you|calculate|compute|find|get|list|show|show me|give|give me|tell me',
      ...THE_DATA,
    ].join('|'),
    noun: 'value|values|column|columns',
    preposition: 'of|in|for|from|across',
    sum: 'total|totals|sum|sums|sum up|add up|grand total|sum total|in total',
    average: 'average|averages|avg|mean|arithmetic mean|on average',
    max: 'max|maximum|highest|largest|biggest|greatest|most',
    min: 'min|minimum|lowest|smallest|least|fewest',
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
  },
  sources: (name) => ['sheet', 'table', 'file'].flatMap((noun) => [`${noun} ${name}`, `${name} ${noun}`]),
  readNumber: (text) => (NUMBERS.includes(text) ? NUMBERS.indexOf(text) + 1 : undefined),
  shapes: shapes(
    MEASURES, // highest and lowest age
    `${MEASURES} [by each] ${GROUPS}`, // average price per category and year
    `[by each] ${GROUPS} ${MEASURES}`, // for each region, what is the total sales
    `which? ([top bottom] number? | number [top bottom]) ${GROUP} rank? by ${MEASURE}`, // top 5 products by revenue
    `([max min] number | number [max min]) ${GROUP} by ${MEASURE}`, // 3 largest regions by sales
    `which number? ${GROUP} ${EXTREME} ${MEASURE}`, // which region has the highest total sales
    `(top? number)? ${GROUP} with ${EXTREME} ${MEASURE}`, // the 3 regions with the lowest cost
    `rank ${GROUP} by ${MEASURE} ${ORDER}?`, // rank departments by budget
    `${GROUP} rank by ${MEASURE} ${ORDER}?`, // departments sorted by budget, lowest first
    `${MEASURE} [by each] ${GROUP} (rank | rank? ${ORDER})`, // total sales by region, highest first
  ),
};
