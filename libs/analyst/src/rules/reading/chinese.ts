import { findNumbers } from '@app/language';
import {
  AGGREGATE,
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

const NUMERAL = /^(\d+|两|一百|[二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九])$/;

const DRAW = '画|画出|绘制|绘出|生成|做|作|做成|画成|来';
const chart = (names: string): string => joined('|用|以|一个|一张|一幅|个|张', names);

const CHANGE = '|增长|增长率|增速|增幅|变化|变动|增减|增长了';
const against = (bases: string): string =>
  `${joined('比|较|相比', bases)}|${joined('与|和|跟', bases, '比|相比')}`;

const SORTED = `(rank ${ORDER}? | ${ORDER} rank?)`;
const PLACES = '(rank? [top bottom] number)';

export const chinese: Grammar = {
  words: {
    sum: '总|合计|总计|总和|总额|总量|之和|的和|求和|加总|汇总|一共|总共|共|共计|累计',
    average: '平均|平均值|平均数|均值',
    median: '中位数|中位值|中值',
    deviation: '标准差|样本标准差',
    populationDeviation: '总体标准差',
    max: '最高|最大|最多|最高值|最大值|最好',
    min: '最低|最小|最少|最低值|最小值|最差',
    latest: '最晚|最新|最近',
    earliest: '最早',
    count: '数|数量|数目|个数|计数|多少个|几个|记录数量',
    howMany: '多少|几',
    distinct: '不同|不重复|去重|去重后|唯一值|不同值|种|种类',
    rows: '行|条|笔|记录|条记录|条数据|行数据',
    by: '按|按照|根据|分',
    each: '各|各个|每|每个|每一个|每种|不同|对|给',
    and: '和|与|及|以及|、',
    which: '哪|哪个|哪些|哪一个|哪种|什么|有哪些|哪几个|哪位|哪家',
    top: '前|top',
    bottom: '后|倒数',
    rank: '排名|排行|排行榜|排序|排列',
    descending: '从高到低|由高到低|从大到小|由大到小|从多到少|降序',
    ascending: '从低到高|由低到高|从小到大|由小到大|从少到多|升序',
    filler: [
      '的|有|个|名|位|家|多少|是什么|分别|所有|全部|呢|吗|,|只看|仅|有没有|是否有|是否存在|存在|(|)|笔|我们|总体|整体|来看',
      '分析|检查|看|查|展示|对比|比较|情况|如何|怎么样|怎样|我想看|我想知道|把|将|做一下|多少元|多少钱',
      '请|请问|帮我|给我|告诉我|一下|统计|计算|算|求|查询|查看|看看|列出|找出|显示|进行|分组|汇总',
      '表中|表里|表格中|表格里|数据中|文件中|文件里|这张表|这个表|这个表格|这个文件|这份数据',
    ].join('|'),
    all: '所有|全部',
    is: '是|为|等于|=|==',
    preposition: '在|来自',
    where: '其中|当|且|并且',
    isNot: '不是|不为|不等于|!=|≠|<>',
    not: '不含|不包含|不包括|不算|不计|除|除了|除去|去掉|去除|排除|剔除|扣除|非|不|未|没有',
    besides: '外|以外|之外|除外',
    kind: '地区|区域|大区|区|部门|部|渠道|类',
    or: '或|或者',
    versus: 'vs|跟',
    over: '大于|超过|高于|多于|>',
    atLeast: '大于等于|大于或等于|不低于|不少于|不小于|至少|>=|≥',
    under: '小于|低于|少于|不足|不到|不满|<',
    atMost: '小于等于|小于或等于|不超过|不高于|不大于|至多|<=|≤',
    orMore: '以上|及以上',
    orLess: '以下|及以下|以内',
    between: '介于|从',
    to: '到|至|~|—|–',
    rangeEnd: '之间|期间',
    after: '晚于',
    before: '早于',
    since: '自|从',
    until: '截至|截止|截止到',
    afterwards: '之后|以后|后',
    beforehand: '之前|以前',
    onwards: '以来|起|至今|及以后',
    empty: '空|空白|缺失',
    notEmpty: '非空|不为空',
    negative: '负|负数|负值',
    positive: '正数|正值',
    than: '比|较|相比|相较于',
    difference: joined('多|少|高|低|高出|差|相差|增加|减少|下降|变化|变动', '|了').concat('|差额|差距|差异'),
    share: '率|占比|所占比例|比例|比重|份额|百分比|构成|结构|分布',
    outOf: '占',
    yearOnYear: [joined('同比', CHANGE), against('去年|上年|去年同期|上年同期')].join('|'),
    periodOnPeriod: [joined('环比', CHANGE), against('上月|上个月|上季度|上个季度')].join('|'),
    growth: '增长|增长率|增速|增幅|增长了',
    trend: joined('|随时间|随时间的', '趋势|走势|变化|变化趋势|增长趋势'),
    correlation: joined(
      '|之间的|之间|是否|有什么|之间有什么|各列的|各数值列的|数值列的',
      '相关|相关性|相关系数|相关关系|关系',
      '|矩阵',
    ),
    quality: joined(
      '数据质量|数据的质量|这份数据的质量|数据质量诊断|质量诊断|数据诊断|诊断|质量',
      '|报告|问题',
    ),
    overview: [
      '概览|数据概览|概况|数据概况|描述性统计',
      joined('有哪些|有多少|有几', '列|字段'),
      joined('分析|总结|介绍|描述', '|一下|下', '数据|这份数据|这个表|这张表|这个表格|这个文件'),
    ].join('|'),
    missing: '缺失|缺失值|空值|缺失数据|数据缺失|缺失率|哪些列有缺失值|各列缺失值|各列的缺失值',
    outliers: '异常值|离群值|异常数据|异常',
    duplicates: '重复|重复数据|重复项',
    line: chart('折线图|折线|曲线图|线图'),
    bar: chart('柱状|柱状图|柱形图|柱图|分组柱状图'),
    horizontalBar: chart('条形图|横向柱状图|水平柱状图|横向条形图|水平条形图'),
    pie: chart('饼图|饼状图'),
    scatter: chart('散点|散点图'),
    heatmap: chart('热力|热力图|热图'),
    waterfall: joined('|增减|增减变化|变动', '瀑布图').concat('|', chart('瀑布|瀑布图'), '|增减'),
    chart: [joined(DRAW, '|一个|一张|一幅|个|张'), chart('图|图表'), '可视化'].join('|'),
  },
  grains: {
    day: { noun: '天|日|日期', periodic: '逐日', perPeriod: '日均|日平均' },
    month: { noun: '月|月份|月度', periodic: '月度|逐月|月', perPeriod: '月均' },
    quarter: { noun: '季|季度', periodic: '季度|逐季', perPeriod: '季均' },
    year: { noun: '年|年份|年度', periodic: '年度|逐年|历年', perPeriod: '年均|年平均' },
  },
  sources: (name) =>
    ['', '表', '工作表', '文件'].flatMap((noun) =>
      ['', '中', '里', '的'].flatMap((end) => [
        name + noun + end,
        noun + name + end,
        `在${name}${noun}${end}`,
      ]),
    ),
  readNumber: (text) => {
    const numeral = text.replace(/大$/, ''); // 前十大客户
    return NUMERAL.test(numeral) ? findNumbers(numeral)[0]?.value.toNumber() : undefined;
  },
  shapes: shapes(
    MEASURES, // 销售额合计
    `[by each]+ ${GROUPS} ${MEASURES} ([by each] (?<moreGroups> column))?`, // 按部门统计平均工资
    `${MEASURES} [by each] ${GROUPS}`, // 平均工资按部门统计
    `(?<measures> column) by ${GROUPS} (?<verb> ${AGGREGATE})`, // 销售额按区域求和
    `${MEASURE} ${EXTREME} (top? number)? ${GROUP} which?`, // 销售额最高的前3个产品
    `${MEASURE} ${EXTREME} which number? ${GROUP}`, // 销售额最高的是哪个区域
    `which number? ${GROUP} ${MEASURE} ${EXTREME}`, // 哪个区域销售额最低
    `which number? ${GROUP} ${EXTREME} ${MEASURE}`, // 哪个区域有最高的销售额
    `by? ${MEASURE} ${PLACES} ${GROUP} which?`, // 销售额排名前五的产品
    `${WITHIN} ${MEASURE} (${EXTREME} (top? number)? | ${PLACES}) ${GROUP} which?`, // 各区域销售额最高的产品
    `${GROUP} ${MEASURE} ${PLACES}`, // 产品销售额前五名
    `each? ${GROUP} by? ${MEASURE} ${SORTED}`, // 各部门预算从高到低排名
    `by ${MEASURE} ${ORDER}? each ${GROUP} rank`, // 按预算给部门排名
    `by ${MEASURE} ${SORTED} each? ${GROUP}`, // 按预算从高到低排列各部门
  ),
};
