const MISSING =
  /^([$€£¥￥]?\s*[-–—－]+|n\/?a|n\.a\.|nan|nat|null|none|nil|\\N|[/／?]|\.{1,3}|…+|无|暂无|空|不适用)$/i;
const ERROR = /^#(N\/A|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|GETTING_DATA)$/;

/** What people and programs write for "nothing". In a column of text it is a value: NA is also Namibia. */
export const isMissingMarker = (text: string): boolean => MISSING.test(text);

/** A spreadsheet's error, as a CSV export has it. */
export const isErrorText = (text: string): boolean => ERROR.test(text);
