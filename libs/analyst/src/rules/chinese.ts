import { findNumbers } from '@app/language';
import {
  AGGREGATE,
  EXTREME,
  GROUP,
  GROUPS,
  MEASURE,
  MEASURES,
  ORDER,
  shapes,
  type Grammar,
} from './grammar.js';

const NUMERAL = /^(两|一百|[二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九])$/;

const SORTED = `(rank ${ORDER}? | ${ORDER} rank?)`;
const PLACES = '(rank? [top bottom] number)';

export const chinese: Grammar = {
  words: {
    sum: '总|合计|总计|总和|总额|总量|之和|的和|求和|加总|汇总|一共|总共|共|共计',
    average: '平均|平均值|平均数|均值',
    max: '最高|最大|最多|最高值|最大值',
    min: '最低|最小|最少|最低值|最小值',
    latest: '最晚|最新|最近',
    earliest: '最早',
    count: '数|数量|数目|个数|计数|多少个|几个|记录数量',
    howMany: '多少|几',
    distinct: '不同|不重复|种',
    rows: '行|条|记录|条记录|条数据|行数据',
    by: '按|按照|根据|分',
    each: '各|各个|每|每个|每一个|每种|不同|对|给',
    and: '和|与|及|以及|、',
    which: '哪|哪个|哪些|哪一个|哪种|什么',
    top: '前|top',
    bottom: '后|倒数',
    rank: '排名|排行|排行榜|排序|排列',
    descending: '从高到低|由高到低|从大到小|由大到小|从多到少|降序',
    ascending: '从低到高|由低到高|从小到大|由小到大|从少到多|升序',
    filler: [
      '的|是|为|有|个|名|位|家|多少|是什么|分别|所有|全部|呢|,',
      '请|请问|帮我|给我|告诉我|一下|统计|计算|算|求|查询|查看|看看|列出|找出|显示|进行|分组|汇总',
      '表中|表里|表格中|表格里|数据中|文件中|文件里|这张表|这个表|这个表格|这个文件|这份数据',
    ].join('|'),
  },
  sources: (name) =>
    ['', '表', '工作表', '文件'].flatMap((noun) =>
      ['', '中', '里', '的'].flatMap((end) => [
        name + noun + end,
        noun + name + end,
        `在${name}${noun}${end}`,
      ]),
    ),
  readNumber: (text) => (NUMERAL.test(text) ? findNumbers(text)[0]?.value.toNumber() : undefined),
  shapes: shapes(
    MEASURES, // 销售额合计
    `[by each]+ ${GROUPS} ${MEASURES}`, // 按部门统计平均工资
    `${MEASURES} by ${GROUPS}`, // 平均工资按部门统计
    `(?<measures> column) by ${GROUPS} (?<verb> ${AGGREGATE})`, // 销售额按区域求和
    `${MEASURE} ${EXTREME} (top? number)? ${GROUP} which?`, // 销售额最高的前3个产品
    `${MEASURE} ${EXTREME} which number? ${GROUP}`, // 销售额最高的是哪个区域
    `which number? ${GROUP} ${MEASURE} ${EXTREME}`, // 哪个区域销售额最低
    `which number? ${GROUP} ${EXTREME} ${MEASURE}`, // 哪个区域有最高的销售额
    `by? ${MEASURE} ${PLACES} ${GROUP} which?`, // 销售额排名前五的产品
    `${GROUP} ${MEASURE} ${PLACES}`, // 产品销售额前五名
    `each? ${GROUP} by? ${MEASURE} ${SORTED}`, // 各部门预算从高到低排名
    `by ${MEASURE} ${ORDER}? each ${GROUP} rank`, // 按预算给部门排名
    `by ${MEASURE} ${SORTED} each? ${GROUP}`, // 按预算从高到低排列各部门
  ),
};
