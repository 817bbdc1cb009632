/** What people write around and inside their tables. */

const PAGE_MARK =
  /第\s*\d+\s*[页頁]|共\s*\d+\s*[页頁]|[页頁][码次]\s*[:：]|^[(（]?(续上?[表页]?|接[上下]页)[)）]?$|\b(page|seite)\s*:?\s*\d+|^-\s*\d+\s*-$|^\(?continued\b/i;
const FOOTNOTE =
  /^([注註]\s*[\d:：]|(备注|附注|说明|注释|注意|提示|(数据|资料)?来源)\s*[:：]|(foot)?notes?\s*\d*\s*:|(data )?(sources?|quelle|legend|disclaimer)\s*:|[*※†©]|#\s|\/\/|[-=_]{4}|\([a-z]\)$)/i;
const ENDING =
  /^(end of (the )?(report|statement)|\(?\d+ (rows?|records?)\b|共\s*\d+\s*[条笔行项]|[(（]?以下空白|.{0,8}大写([)）:：]|$)|```|(\w+ )?amount in words)/i;
const ROLE = /^(制\s*[表单]|填\s*[表报]|审\s*[核批]|复\s*核|批\s*准|经\s*办|出\s*纳)人?$/;
const SIGNATURE =
  /^(制\s*[表单]|填\s*[表报]|编\s*制|审\s*[核批]|复\s*核|批\s*准|经\s*办|出\s*纳|打印|导出|(单位|企业|部门|财务|会计机构|主管会计工作)?负责|法定代表)(人|日期|时间)?(签字)?\s*[:：]|^((prepared|approved|checked|reviewed|signed) by\b|(printed|generated|exported)( (on|at|by)\b|\s*:|\s+\d)|signature\s*:)/i;
const TITLE = /(经理|主管|总监|负责人|会计|领导|签字)$|^财务$|^(收货|送货|报销|领款|申请|验收)人$/;
const KEY = /^[^:：]{0,29}[^\d\s:：]\s*[:：](?!\/\/)|^\p{L}[^:：]{0,59}[:：]$/u;
const FORM_KEY =
  /^(.{0,4}(部门|单位|日期|期间|[单编账证]号|名称|电话|地址|事由)|.{2,3}人|姓名|工号|职[务位]|岗位|客户|供应商|项目|仓库|币种|户名|开户行|(\w+ )?(name|date|no\.?|number|id|by|to)|customer|client|supplier|vendor|employee|department|manager|project|period|terms|currency|account|address|phone|contact|invoice)$/i;
const STAND_IN =
  /^(pending|absent|tb[acd]|unknown|missing|cancell?ed|closed|free|exempt|void|no data|not \w+|待\S{1,2}|缺[考勤失]|请假|未\S{1,2}|免\S?|作废)$/i;
const NAMING_HEADER =
  /(\b|_)(id|no\.?|nr\.?|code|year|yr|fy|quarter|month|week|rank|line|notes?|ref|sku|zip|phone)$|^(index|s\/?n|row labels|行标签)$|[号码#]$|^([年季月][份度]?|行次|附注|排名|名次)$/i;
const RATE_HEADER =
  /[率%‰％]|比例|占比|比重|[同环]比|[增涨降]幅|增速|均|单价|指数|系数|每|\b(rate|ratio|margin|percent(age)?|pct|share|growth|yoy|avg|average|mean|price|per|index|eps|ctr|cp[acm]|roi|roas)\b/i;

/** A page number, a footnote or a signature: it closes a table, and never names the next one. */
export const isClosingText = (text: string): boolean =>
  [PAGE_MARK, FOOTNOTE, ENDING, SIGNATURE].some((pattern) => pattern.test(text));

/** Unlike `Note:` or a star, no value in a row of data reads like this. */
export const isSignOff = (text: string): boolean =>
  [PAGE_MARK, ENDING, SIGNATURE].some((pattern) => pattern.test(text));

/** Who signs a form, in a cell before the name. */
export const isRole = (text: string): boolean => ROLE.test(text);

/** Someone who may sign a form, but may also be listed in a table. */
export const isSigner = (text: string): boolean => ROLE.test(text) || TITLE.test(text);

/** What the head of a form asks for, in a cell before the answer. */
export const isFormKey = (text: string): boolean =>
  FORM_KEY.test(text.replace(/(?<=\p{Script=Han})\s+/gu, ''));

export const isPageMark = (text: string): boolean => PAGE_MARK.test(text);

/** `Account:` or `部门：销售部`. */
export const isKey = (text: string): boolean => KEY.test(text);

/** A word that takes the place of a figure in a row of data. */
export const isStandIn = (text: string): boolean => STAND_IN.test(text);

export const isSentence = (text: string): boolean =>
  text.length > (/\p{Script=Han}/u.test(text) ? 20 : 45) || /。$|(\S+ ){3}\S+[.!]$/.test(text);

/** Under this header a number names something, and is no amount. */
export const namesThings = (header: string): boolean =>
  NAMING_HEADER.test(header.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));

/** Numbers under this header are not meant to be added. */
export const namesRates = (header: string): boolean => RATE_HEADER.test(header.replaceAll('_', ' '));
