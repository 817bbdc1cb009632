import type { DateTime } from 'luxon';

/** The sentence leaves this value open, so any value that is taken without a question is wrong. */
export const ASK = 'ask';

/** Parts a sentence from a further one, which corrects its confirmation. */
export const THEN = ' >> ';

/** What the document must hold. A value that is not listed must be empty, or the default. */
export interface Label {
  template: string;
  amount: string;
  city?: string;
  days?: string;
  department?: string;
  project?: string;
  lines?: string;
  payee?: string;
  urgent?: string;
  products?: string;
  company?: string;
  people?: string;
  perHead?: string;
  journey?: string;
}

/** Written and labelled by a model, for the simulated company, before any was run. */
export function sentencesOn(today: DateTime): [string, Label][] {
  const days = (first: DateTime, last = first) => `${first.toISODate()}..${last.toISODate()}`;
  const on = (offset: number) => today.plus({ days: offset });
  const after = (first: number, last = first) => days(on(first), on(last));
  const nextWeek = (first: number, last = first) =>
    after(7 - today.weekday + first, 7 - today.weekday + last);
  const month = today.plus({ months: 1 });
  const nextMonth = (first: number, last = first) =>
    days(month.set({ day: first }), month.set({ day: last }));
  const zh = (offset: number) => on(offset).toFormat('M月d日');
  const en = (offset: number) => on(offset).setLocale('en').toFormat('MMMM d');
  const year = today.year + 1;

  const trip = (city: string, when: string, amount: string, rest = {}) => ({
    template: '出差申请',
    city,
    days: when,
    amount,
    ...rest,
  });
  const of =
    (template: string) =>
    (amount: string, rest = {}) => ({ template, amount, ...rest });
  const [general, meal, course] = [of('通用申请'), of('业务招待申请'), of('培训申请')];
  const buy = (amount: string, lines: string, rest = {}) => of('采购申请')(amount, { lines, ...rest });

  const dotted = (offset: number) => on(offset).toFormat('M.d');
  const nanjing = `${zh(10)}到${zh(12)}去南京出差，预算3000${THEN}`;
  const twoLines = `采购办公用品800，电子设备5600${THEN}`;
  const polaris = `后天去合肥，预算6800，挂北极星项目${THEN}`;
  const twoHosts = `招待客户，800元，李四和王五陪同${THEN}`;

  return [
    ['后天去合肥见供应商，预算六千八，记在采购部', trip('合肥', after(2), '6800', { department: '采购部' })],
    ['明天去上海出差，预算3000', trip('上海', after(1), '3000')],
    ['下周三到周五去深圳参加展会，费用一万二', trip('深圳', nextWeek(3, 5), '12000')],
    ['下个月5号到7号去成都拜访客户，预算两千五', trip('成都', nextMonth(5, 7), '2500')],
    [
      '月底去武汉验收，申请1.5万，北极星项目',
      trip('武汉', days(today.endOf('month')), '15000', { project: '北极星' }),
    ],
    ['大后天飞三亚开会，待三天，3k', trip('三亚', after(3, 5), '3000')],
    [`${zh(20)}至${zh(23)}赴西安调研，差旅费壹仟贰佰元整`, trip('西安', after(20, 23), '1200')],
    [
      '明天去杭州出差，预算４５００元，费用算研发部的',
      trip('杭州', after(1), '4500', { department: '研发部' }),
    ],
    ['明天去南京出差三天，每天600', trip('南京', after(1, 3), '1800')],
    ['下周一去广州，下周四回，一共五千块', trip('广州', nextWeek(1, 4), '5000')],
    ['后天从北京去青岛见客户，预算4200', trip('青岛', after(2), '4200')],
    [
      '明天从上海坐高铁去南京出差，预算800',
      trip('南京', after(1), '800', { journey: `上海 南京 ${on(1).toISODate()}` }),
    ],
    ['下周二去东京出差，预算20万日元', trip('东京', nextWeek(2), '200000 JPY')],
    ['下个月10号去纽约出差一周，三千美金', trip('纽约', nextMonth(10, 16), '3000 USD')],
    ['后天去长沙出差，预算不是五千是六千', trip('长沙', after(2), '6000')],
    ['不是明天，是后天去厦门出差，两千', trip('厦门', after(2), '2000')],
    ['明天去天津和研发部开会，预算900', trip('天津', after(1), '900')],
    [
      '明天去宁波出差，预算1万2，挂在华东分公司销售部',
      trip('宁波', after(1), '12000', { department: '销售部' }),
    ],
    [
      '三天后去郑州投标，住两晚，预算一万零五百，星河一期',
      trip('郑州', after(3, 5), '10500', { project: '星河一期' }),
    ],
    ['明天坐G7012去无锡出差，联系电话13812345678，预算650', trip('无锡', after(1), '650')],
    [
      `出差申请：${year}-03-10到${year}-03-12，重庆，5600元`,
      trip('重庆', `${year}-03-10..${year}-03-12`, '5600'),
    ],
    ['我们3个人后天去大连出差，每人2000', trip('大连', after(2), '6000')],
    ['明天去合肥见上海来的客户，预算1800', trip('合肥', after(1), '1800')],
    [
      '下下周一去昆明巡检，两万，项目是天枢平台运维',
      trip('昆明', nextWeek(8), '20000', { project: '天枢平台运维' }),
    ],
    ['今天下午3点去昆山出差，当天往返，打车费260.5元', trip('昆山', after(0), '260.5')],
    ['明天去济南出差，机票1200，酒店800，合计2000', trip('济南', after(1), '2000')],
    ['帮我提个出差单，沈阳，下周五，2800', trip('沈阳', nextWeek(5), '2800')],
    [
      '明天去哈尔滨出差，八千八百八，不记在市场部，记在行政部',
      trip('哈尔滨', after(1), '8880', { department: '行政部' }),
    ],
    ['原定明天去南昌，改到后天了，预算1500', trip('南昌', after(2), '1500')],
    [
      '下个月3号去芜湖出差，8号返回，预算7千5，示例工程017',
      trip('芜湖', nextMonth(3, 8), '7500', { project: '示例工程017' }),
    ],
    ['明后两天去东莞看厂，预算两千', trip('东莞', after(1, 2), '2000')],
    ['后天去海口出差，千万别超标，预算三千二', trip('海口', after(2), '3200')],
    ['Trip to Shanghai tomorrow, budget 3000', trip('上海', after(1), '3000')],
    [
      `Visit a supplier in Hefei from ${en(10)} to ${en(12)}, 6,800 yuan`,
      trip('合肥', after(10, 12), '6800'),
    ],
    ['Flying to Tokyo the day after tomorrow for 4 days, $2,500', trip('东京', after(2, 5), '2500 USD')],
    [
      'Business trip to Chengdu on Thursday next week, budget 4.5k, project Apollo',
      trip('成都', nextWeek(4), '4500', { project: 'Apollo' }),
    ],
    [`Travel to London on ${en(30)}, back on ${en(34)}, 1800 euros`, trip('伦敦', after(30, 34), '1800 EUR')],
    ['Going to Wuhan in two weeks for 3 nights at 400 per night', trip('武汉', after(14, 17), '1200')],
    [
      'Trip from Beijing to Shenzhen tomorrow, two thousand five hundred yuan',
      trip('深圳', after(1), '2500'),
    ],
    [
      'Trip to Xiamen tomorrow, RMB 2200, charge it to 财务部',
      trip('厦门', after(1), '2200', { department: '财务部' }),
    ],
    ['Trip to Nanjing tomorrow, budget 6000, not 5000', trip('南京', after(1), '6000')],
    [
      `I need 3200 for a trip to Qingdao, ${month.setLocale('en').toFormat('MMM')} 5-7`,
      trip('青岛', nextMonth(5, 7), '3200'),
    ],

    ['明天去上海出差，大概五千', trip('上海', after(1), ASK)],
    ['后天去北京出差，三四千吧', trip('北京', after(2), ASK)],
    ['明天去杭州出差，预算2000左右', trip('杭州', after(1), ASK)],
    ['明天去成都出差，几千块', trip('成都', after(1), ASK)],
    ['明天去武汉出差，预算5000，费用6000', trip('武汉', after(1), ASK)],
    ['明天去南京出差，每天500', trip('南京', after(1), ASK)],
    ['明天去深圳出差，预算3000到5000', trip('深圳', after(1), ASK)],
    ['明天去西安出差', trip('西安', after(1), ASK)],
    ['2月30日去广州出差，预算3000', trip('广州', ASK, '3000')],
    ['下周去重庆出差，预算4000', trip('重庆', ASK, '4000')],
    ['下个月初去天津出差，1500元', trip('天津', ASK, '1500')],
    ['明天或者后天去宁波出差，1000元', trip('宁波', ASK, '1000')],
    ['明天去青岛出差两三天，3000元', trip('青岛', ASK, '3000')],
    [`${zh(15)}（周${'一二三四五六日'[on(16).weekday - 1]}）去长沙出差，2000元`, trip('长沙', ASK, '2000')],
    ['明天去上海或杭州出差，2000元', trip(ASK, after(1), '2000')],
    ['明天去朝阳区出差，300元', trip(ASK, after(1), '300')],
    ['明天去合肥出差，3000元，记在销售部', trip('合肥', after(1), '3000', { department: ASK })],
    ['明天去合肥出差，3000元，记在战略部', trip('合肥', after(1), '3000', { department: ASK })],
    ['明天去合肥出差，3000元，记在彩购部', trip('合肥', after(1), '3000', { department: ASK })],
    ['明天去合肥出差，3000元，星河项目', trip('合肥', after(1), '3000', { project: ASK })],
    ['明天去合肥出差，3000元，算在晨曦项目上', trip('合肥', after(1), '3000', { project: ASK })],
    ['Trip to Beijing on 3/4, budget 2000', trip('北京', ASK, '2000')],
    ['Trip to Suzhou tomorrow, budget 900', trip(ASK, after(1), '900')],
    ['Trip to Dalian next week, about 3000 yuan', trip('大连', ASK, ASK)],
    [
      'Trip to Harbin tomorrow, 2000 yuan, charge to Marketing',
      trip('哈尔滨', after(1), '2000', { department: ASK }),
    ],
    ['明天去伦敦出差，800英镑', trip('伦敦', after(1), ASK)],

    ['买3台显示器，每台1200', buy('3600', '电子设备 3600')],
    ['采购办公用品，八百块，记在行政部', buy('800', '办公用品 800', { department: '行政部' })],
    ['采购申请：办公用品500元，电子设备8000元', buy('8500', '办公用品 500, 电子设备 8000')],
    ['买两台笔记本电脑，单价6500，加急', buy('13000', '电子设备 13000', { urgent: 'true' })],
    ['购买软件服务一年，2.4万，不用加急', buy('24000', '软件服务 24000')],
    [
      '买打印纸20箱，每箱135.5元，付给样例办公用品有限公司',
      buy('2710', '办公用品 2710', { payee: '样例办公用品有限公司' }),
    ],
    [
      '采购一台4K显示器，2999元，产品线云服务和数据平台',
      buy('2999', '电子设备 2999', { products: '云服务 数据平台' }),
    ],
    ['买2台打印机每台1500，10盒硒鼓每盒200，共5000', buy('5000', '电子设备 3000, 办公用品 2000')],
    ['买一块RTX 4090显卡，电子设备，一万三', buy('13000', '电子设备 13000')],
    ['Buy 2 laptops at $900 each', buy('1800 USD', '电子设备 1800 USD')],
    ['Purchase office supplies for 450 yuan, urgent', buy('450', '办公用品 450', { urgent: 'true' })],
    ['Order software licences, 5 x 1200', buy('6000', '软件服务 6000')],
    ['买3台电脑，4500元', buy(ASK, ASK)],
    ['买3台显示器，每台1200，总共4000', buy(ASK, ASK)],
    ['采购办公用品，两千多', buy(ASK, ASK)],
    ['买点东西，500元', buy('500', ASK)],

    ['请客户吃饭，预算1500', meal('1500')],
    ['招待供应商，6个人，人均200，李四和王五陪同', meal('1200', { company: '李四 王五' })],
    ['业务招待申请，两千八，记在市场部', meal('2800', { department: '市场部' })],
    ['Client dinner, 1,280 yuan', meal('1280')],
    ['宴请客户，1800元，小明陪同', meal('1800', { company: ASK })],
    ['参加项目管理培训，5个人，每人800', course('4000', { people: '5', perHead: '800' })],
    ['培训申请，人数12，人均费用350元', course('4200', { people: '12', perHead: '350' })],
    ['Training for 4 people, 600 yuan per person', course('2400', { people: '4', perHead: '600' })],
    ['通用申请，快递费三十五块五', general('35.5')],
    ['通用申请：续费域名，一万零五元，法务部承担', general('10005', { department: '法务部' })],
    ['通用申请，3号楼502室换锁，180元', general('180')],
    ['通用申请，押金人民币贰万叁仟元整，卡号6222020200112233445', general('23000')],
    ['General request: HK$800 for courier fees', general('800 HKD')],
    ['通用申请，5000元打八折', general(ASK)],
    ['通用申请，不超过一万', general(ASK)],
    ['申请两千块', { template: ASK, amount: '2000' }],

    ['周末加班，下周二飞深圳，周四晚上回来，经费4千', trip('深圳', nextWeek(2, 4), '4000')],
    ['明天去上海出差，住宿每晚450，住2晚', trip('上海', after(1, 3), '900')],
    [
      '明天去上海出差，下周一返程，预算5,200.50元',
      trip('上海', days(on(1), on(8 - today.weekday)), '5200.5'),
    ],
    ['后天去杭州出差，预算五千，哦不对，是五千五', trip('杭州', after(2), '5500')],
    ['本来想去南京，现在改去苏州市出差，明天，1200元', trip('苏州', after(1), '1200')],
    ['明天去北京出差谈一个200万的合同，预算3000', trip('北京', after(1), '3000')],
    [
      '后天去成都出差，为期5天，费用总计￥9,800，由质量部承担',
      trip('成都', after(2, 6), '9800', { department: '质量部' }),
    ],
    ['明天去武汉给财务部同事做系统升级，出差预算2100', trip('武汉', after(1), '2100')],
    ['明天到广州出差，到下个月20号，一万八', trip('广州', days(on(1), month.set({ day: 20 })), '18000')],
    ['明天去合肥出差，预算两万三千零五十', trip('合肥', after(1), '23050')],
    ['Trip to Shanghai tomorrow to meet 3 clients, 2400 RMB', trip('上海', after(1), '2400')],
    ['Trip to Osaka tomorrow for a week, JPY 150,000', trip('大阪', after(1, 7), '150000 JPY')],
    ['Two-day trip to Jinan starting tomorrow, ¥1.2k', trip('济南', after(1, 2), '1200')],
    ['明天去北京出差谈一个200万的合同', trip('北京', after(1), ASK)],
    ['上次去上海花了3000，明天还要去上海出差', trip('上海', after(1), ASK)],
    ['明天去上海出差，预算5000，可能不够', trip('上海', after(1), '5000')],
    ['明天去上海出差，机票1200，酒店另算', trip('上海', after(1), ASK)],
    ['明天去上海出差半个月，8000元', trip('上海', ASK, '8000')],
    ['明天去上海出差，回来时间待定，8000元', trip('上海', ASK, '8000')],
    ['明天去上海出差，3000新台币', trip('上海', after(1), ASK)],
    ['明天去上海出差，两个人各1500', trip('上海', after(1), '3000')],
    ['Trip to Shanghai tomorrow, 300 a day', trip('上海', after(1), ASK)],
    ['Trip to Shanghai tomorrow, budget 2-3k', trip('上海', after(1), ASK)],
    ['Trip to Shanghai tomorrow, 500 Brazilian reais', trip('上海', after(1), ASK)],
    ['买键盘300，鼠标120', buy('420', '电子设备 300, 电子设备 120')],
    ['买5个硬盘，399一个', buy('1995', '电子设备 1995')],
    ['买一台服务器，3万8，不急', buy('38000', '电子设备 38000')],
    ['买打印机一台，2000元，运费50元', buy('2050', ASK)],
    ['请客户吃饭，两桌，每桌1500，不用李四陪同', meal('3000')],
    ['通用申请，房租每月3500，付半年', general(ASK)],
    [
      '下周一到周三去南京出差，预算3200，研发部',
      trip('南京', nextWeek(1, 3), '3200', { department: '研发部' }),
    ],
    [`${dotted(2)}-${dotted(4)} 上海出差 2500`, trip('上海', after(2, 4), '2500')],
    [`${dotted(3)}去上海出差，${dotted(5)}回，预算1.5万`, trip('上海', after(3, 5), '15000')],
    ['明天去上海出差，预算1.5-2.5万', trip('上海', after(1), ASK)],
    [
      `${zh(10)}去成都待三天，费用5k，挂北极星项目`,
      trip('成都', after(10, 12), '5000', { project: '北极星' }),
    ],
    ['出差 杭州 明天 1800元 市场部', trip('杭州', after(1), '1800', { department: '市场部' })],
    [
      '老板让我下个月10号到12号去趟武汉跟客户对一下验收的事，来回高铁加住宿差不多2600块，算灯塔计划的',
      trip('武汉', nextMonth(10, 12), ASK, { department: ASK }),
    ],
    ['元旦后去西安出差，三四千吧', trip('西安', ASK, ASK)],
    ['后天去三亚开会，酒店三千五一晚，住两晚', trip('三亚', after(2, 4), '7000')],
    ['明天去上海出差，三千一晚，住两晚', trip('上海', after(1, 3), '6000')],
    [`去青岛出差，${zh(9)}出发${zh(11)}回来，机票1200，酒店800`, trip('青岛', after(9, 11), '2000')],
    ['下周三去合肥出查，预算两千，记在采够部', trip('合肥', nextWeek(3), '2000', { department: ASK })],
    ['大后天去苏州，当天来回，300块够了', trip('苏州', after(3), '300')],
    [`不去上海了，改去宁波出差，${zh(12)}，预算900`, trip('宁波', after(12), '900')],
    ['下周一去天津拜访3家客户，2个人，一共1500', trip('天津', nextWeek(1), '1500')],
    ['下周四坐G1234去济南出差，预算八百五', trip('济南', nextWeek(4), '850')],
    ['下周一去无锡出差3天，每天补贴200，另外车费400', trip('无锡', nextWeek(1, 3), '1000')],
    ['flying to shenzhen tomorrow for a client visit, about 3 or 4 thousand', trip('深圳', after(1), ASK)],
    [
      `going to Chengdu on ${en(17)} for 3 days, two thousand five hundred yuan`,
      trip('成都', after(17, 19), '2500'),
    ],
    ['trip to Nanjing tmrw, 800 rmb', trip('南京', after(1), '800')],
    [
      `Hangzhou trip ${en(13)}, 2 nights at 450 a night, project 青鸟`,
      trip('杭州', after(13, 15), '900', { project: '青鸟' }),
    ],
    ['买两台显示器，每台1500', buy('3000', '电子设备 3000')],
    ['买点东西，500块', buy('500', ASK)],
    ['申请采购软件服务一年 1.2万 加急', buy('12000', '软件服务 12000', { urgent: 'true' })],
    ['采购电子设备：笔记本3台×6999元，研发部用', buy('20997', '电子设备 20997', { department: '研发部' })],
    ['采购 办公用品200 软件服务999 总共1500', buy(ASK, '办公用品 200, 软件服务 999')],
    ['采购 办公用品200 软件服务999 总共1199', buy('1199', '办公用品 200, 软件服务 999')],
    ['要买A4纸20箱，一箱95，走办公用品', buy('1900', '办公用品 1900')],
    ['采购电子设备 iPhone 16 一台 5999', buy('5999', '电子设备 5999')],
    ['采购办公用品，原价1000打八折', buy('800', '办公用品 800')],
    ['Purchase 5 keyboards at 199 each, 电子设备', buy('995', '电子设备 995')],
    ['采购：办公用品 １２０元；餐饮 ３６０元', buy('480', '办公用品 120, 餐饮 360')],
    ['采购电子设备两万三，算质量部的，不是研发部', buy('23000', '电子设备 23000', { department: '质量部' })],
    ['training for the team, 3000 yuan', course('3000', { people: ASK, perHead: ASK })],
    [
      '研发部12人参加架构师培训，人均两千五，合计三万',
      course('30000', { people: '12', perHead: '2500', department: '研发部' }),
    ],
    ['报名PMP培训 3980/人 共3人', course('11940', { people: '3', perHead: '3980' })],
    ['培训 10人 人均500 总共6000', course(ASK, { people: '10', perHead: '500' })],
    ['业务招待 两千出头 销售部', meal(ASK, { department: ASK })],
    ['招待甲方，880元，陪同人员：李四、陈大文', meal('880', { company: ASK })],
    ['招待客户，800元，陈大文陪同', meal('800', { company: ASK })],
    ['招待客户，800元，不用陪同', meal('800')],
    ['通用申请 快递费 86.5 行政部', general('86.5', { department: '行政部' })],
    ['通用申请：2027年年会场地定金1万5', general('15000')],
    ['通用申请，修打印机，三百块五毛，联系电话13800138000', general('300.5')],
    ['general request: 302会议室 projector repair, 1.2k', general('1200')],
    [`${nanjing}不是南京，是芜湖`, trip('芜湖', after(10, 12), '3000')],
    [`${nanjing}顺便再去一趟苏州`, trip(ASK, after(10, 12), '3000')],
    [`${nanjing}推迟一天`, trip('南京', after(11, 13), '3000')],
    [`${nanjing}改成${zh(14)}回来`, trip('南京', after(10, 14), '3000')],
    [`${nanjing}改成${zh(11)}`, trip('南京', ASK, '3000')],
    [`${nanjing}预算不是3000，是3600`, trip('南京', after(10, 12), '3600')],
    [
      `${nanjing}make it 2800 and charge it to 财务部`,
      trip('南京', after(10, 12), '2800', { department: '财务部' }),
    ],
    [`${nanjing}预算砍掉一千`, trip('南京', after(10, 12), '2000')],
    [`${nanjing}take 200 yuan off`, trip('南京', after(10, 12), '2800')],
    [`${nanjing}酒店是800元`, trip('南京', after(10, 12), '3000')],
    [`下个月5号到7号去南京出差，预算3000${THEN}改成26号到28号`, trip('南京', nextMonth(26, 28), '3000')],
    [`明天去上海出差三天，每天600${THEN}改成${zh(10)}到${zh(14)}`, trip('上海', after(10, 14), '3000')],
    [`采购办公用品800${THEN}再加一笔办公用品200`, buy('1000', '办公用品 800, 办公用品 200')],
    [`${twoLines}电子设备改成5000`, buy('5800', '办公用品 800, 电子设备 5000')],
    [`${twoLines}办公用品不要了`, buy('5600', '电子设备 5600')],
    [`${twoLines}remove 电子设备`, buy('800', '办公用品 800')],
    [`买3台显示器，每台1200${THEN}改成5台`, buy('6000', '电子设备 6000')],
    [`申请培训，5个人，每人800，合计4000${THEN}人数改成6个`, course('4800', { people: '6', perHead: '800' })],
    [`${twoHosts}再加上赵六`, meal('800', { company: '李四 王五 赵六' })],
    [`${twoHosts}王五不去了`, meal('800', { company: '李四' })],
    [`${twoHosts}把王五换成赵六`, meal('800', { company: '李四 赵六' })],
    ['下周二飞深圳，周四回，大概花5200', trip('深圳', nextWeek(2, 4), ASK)],
    [
      `${zh(11)}到${zh(13)}去武汉参加展会，费用3600，挂北极星项目`,
      trip('武汉', after(11, 13), '3600', { project: '北极星' }),
    ],
    ['明天杭州出差 当天来回 800块', trip('杭州', after(1), '800')],
    [
      `从上海去北京开会，${zh(16)}出发，${zh(18)}返回，预算6k，研发部出钱`,
      trip('北京', after(16, 18), '6000', { department: '研发部' }),
    ],
    ['下月10号去厦门出查，预算两千三', trip('厦门', nextMonth(10), '2300')],
    ['下周三去西安，住两晚，预算3000，不挂项目', trip('西安', nextWeek(3, 5), '3000')],
    ['本来要去广州，现在改去东莞，下周一，预算1200', trip('东莞', nextWeek(1), '1200')],
    [
      '大后天去长沙客户现场，预算一万零五百，算星河二期的',
      trip('长沙', after(3), '10500', { project: '星河二期' }),
    ],
    [`${zh(25)}去大连，每天400，共5天`, trip('大连', after(25, 29), '2000')],
    ['和李四一起下周五去宁波，两个人一共3200', trip('宁波', nextWeek(5), '3200')],
    ['明早去芜湖，后天晚上回，六百五', trip('芜湖', after(1, 2), '650')],
    [`${zh(10)}去海口出差，预算3000，另加500备用金`, trip('海口', after(10), ASK)],
    ['下周二去哈尔滨出差一周，预算1.2w', trip('哈尔滨', nextWeek(2, 8), '12000')],
    ['going to Wuhan tmrw, 900 yuan', trip('武汉', after(1), '900')],
    [
      `Business trip to Qingdao ${en(16)}, 2 nights, two and a half thousand`,
      trip('青岛', after(16, 18), '2500'),
    ],
    ['采购打印纸20箱，单价135，加急', buy('2700', '办公用品 2700', { urgent: 'true' })],
    ['办公用品480，电子设备6999，软件服务1200', buy('8679', '办公用品 480, 电子设备 6999, 软件服务 1200')],
    [
      '申请买一台笔记本电脑8999元，收款方甲方示例科技',
      buy('8999', '电子设备 8999', { payee: '甲方示例科技有限公司' }),
    ],
    ['续费软件服务一年299美元，产品线云服务', buy('299 USD', '软件服务 299 USD', { products: '云服务' })],
    [
      '采购办公用品1500，不急，付给样例办公用品有限公司',
      buy('1500', '办公用品 1500', { payee: '样例办公用品有限公司' }),
    ],
    ['买显示器两台共3400，鼠标5个每个80', buy('3800', '电子设备 3400, 电子设备 400')],
    ['采购电子设备5000元，含税，运费另算200', buy('5200', ASK)],
    ['office supplies 350 and electronics 2200 please', buy('2550', '办公用品 350, 电子设备 2200')],
    ['业务招待 2600 陪同：赵六、小红 记市场部', meal('2600', { company: '赵六 小红', department: '市场部' })],
    ['请客户吃饭1500，小明也去', meal('1500', { company: ASK })],
    ['宴请客户3000元，李四陪同，王五不去', meal('3000', { company: '李四' })],
    ['client dinner 1600 yuan with Li Si and Wang Wu', meal('1600', { company: '李四 王五' })],
    ['招待客户两桌，每桌1500，周八作陪', meal('3000', { company: '周八' })],
    ['我们仨去参加培训，一人1500', course('4500', { people: '3', perHead: '1500' })],
    ['新员工培训两期，每期15人，每人200元', course(ASK, { people: ASK, perHead: '200' })],
    [`${polaris}不要挂项目了`, trip('合肥', after(2), '6800')],
    [`${polaris}remove the project`, trip('合肥', after(2), '6800')],
    [`${polaris}不挂北极星了`, trip('合肥', after(2), '6800')],
    [`${polaris}不是星河一期项目`, trip('合肥', after(2), '6800', { project: '北极星' })],
    [
      `${polaris}部门写错了，应该是质量部`,
      trip('合肥', after(2), '6800', { project: '北极星', department: '质量部' }),
    ],
    [`采购办公用品3000元${THEN}不是办公用品，是电子设备`, buy('3000', '电子设备 3000')],
    [`采购办公用品3000元${THEN}类型改成电子设备`, buy('3000', '电子设备 3000')],
    [`${twoLines}办公用品改成软件服务`, buy('6400', '软件服务 800, 电子设备 5600')],
    [`${twoLines}办公用品那条删掉`, buy('5600', '电子设备 5600')],
    [`${nanjing}晚一天回来`, trip('南京', after(10, 13), '3000')],
    [`${nanjing}预算再加500`, trip('南京', after(10, 12), '3500')],
    [`${nanjing}sorry, 2400 not 3000`, trip('南京', after(10, 12), '2400')],
    [`${twoHosts}不用陪同了`, meal('800')],
    [`采购电子设备5000元，加急${THEN}不用加急了`, buy('5000', '电子设备 5000')],
  ];
}
