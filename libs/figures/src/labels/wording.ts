// The turns of phrase that tell whose number a number is.

const NUMBER = String.raw`[-+−]?[$¥￥€£]?\d(?:[\d,.]*\d)?`;
const UNIT = String.raw`(?:[%万亿元个笔单件人台次]|[kmb]\b|million|billion|yuan|dollars|units|orders)`;
const QUANTITY = String.raw`[ *]*${NUMBER}(?:[ *]|${UNIT})*`;
const AND = String.raw`[ *]*(?:[、,，/和与及&]|以及|,? ?and\b)[ *]*`;

export const SENTENCE_END = /[。！？；;!?\n]|\.(?=\**\s)/g;
export const CLAUSE_END = /，|,(?!\d{3})|、|而|\b(?:while|whereas|but|and)\b/i;

/** Where one of these stands, a number may be the other side's, or lie between two. */
export const COMPARING =
  /(?<![同环占分])比(?![例重率])|[高低多少大小次优先后]于|[领落][先后]|超[过出越]|不[及如含计包算]|未[计包]|去掉|基础|相?较|差|倍|除|[以之][外后前来]|其[他它余]|\b(?:than|vs|versus|against|compar\w+|ahead|behind|above|below|after|before|since|beat\w*|trail\w*|lag\w*|exceed\w*|surpass\w*|out\w+|unlike|except|exclud\w+|not|remov\w+|omit\w*|without|besides|apart|other|rest|gap|differ\w*|times|more|less|fewer|higher|lower|short)\b/i;

/** What may open a clause before its subject. */
export const OPENING =
  /^(?:[\s*>#+\-:：(（"“]|\d+[.)、]|其中|其次|然后|最后|[是为在]|\b(?:followed by|then|the|in|for|with)\b)*$/i;
export const PRONOUN = /\b(?:it|its|they|their|this|that|which)\b|[该这此它]|其(?![中次])/i;

/** In "up 20% from March" the label is where a change began. */
export const STARTING_POINT = /(?:\bfrom(?: the)?|(?<!来)[从自由])[ *]*$/i;
export const CHANGING =
  /\b(?:up|down|r[io]se|gr[eo]w|f[ae]ll|drop|(?:in|de)creas|declin|chang|jump|gain)|[增减涨跌升降]/i;

/** Words that go on about the same subject. Any other word might name a new one. */
export const GOING_ON = new RegExp(
  [
    NUMBER,
    UNIT,
    '[同环占]比|增长|下降|高?达到?|贡献|实现|创造|完成|录得|[累合总共]计|全年|[为是共约仅占的了总有以]',
    String.raw`\b(?:at|with|an?|or|of|share|up|down|and|is|was|were|just|only|about|total|bringing in|accounting for)\b`,
    String.raw`\b(?:reach|totall?|generat|contribut|earn|record|represent|post|averag|sell|spend)ing\b`,
    String.raw`[\s\p{P}\p{Sc}]`,
  ].join('|'),
  'giu',
);
export const FIRST_QUANTITY = new RegExp(`${NUMBER}(?![\\d年月]| ?季度)`);
/** The whole in "500 of 2,000" and 占 2,000 的. */
export const BEFORE_A_WHOLE =
  /(?:\d\S* (?:\w+ )?of(?: the| all)?|\bof the \w+(?: of)?|\/|占(?!比).{0,6})[ *$¥€£]*$/i;

/** Between a number and a label that follows it: "500 for East", "314 male", "500（华东）", 500 万元的华东. */
export const BEFORE_ITS_LABEL = new RegExp(
  String.raw`^(?:[ *]|${UNIT})*(?:[(（]|[ 名位]|的是?|来自|属于|(?:[a-z]+ ){0,3}(?:for|in|from|by|at|to)(?: the)? )[ *]*$`,
  'i',
);
export const POSSESSIVE = /^[ *]*(?:的|['’]s)[ *$¥€£]*$/;

export const IN_ORDER = /分别|依次|\brespectively\b/i;
export const JOINS_LABELS = new RegExp(`^${AND}$`, 'i');
export const EARLIER_IN_LIST = new RegExp(`(?:${QUANTITY}${AND})*[ *$¥€£]*$`, 'i');
export const LATER_IN_LIST = new RegExp(`^(?:[ *]|${UNIT})*(?:${AND}${QUANTITY})*`, 'i');

export function countNumbers(text: string): number {
  return text.match(new RegExp(NUMBER, 'g'))?.length ?? 0;
}
