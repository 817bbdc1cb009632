const town = (name, english, ...districts) => [
  `${name}市/${english}`,
  [`${name}市区/${english}`],
  ...districts,
];
const DOMESTIC = [
  town('北京', 'Beijing', ['朝阳区/Chaoyangqu'], ['海淀区/Haidianqu']),
  town('上海', 'Shanghai', ['浦东新区/Pudongxinqu']),
  town('天津', 'Tianjin'),
  town('重庆', 'Chongqing'),
  ['安徽省/Anhui', town('合肥', 'Hefei', ['肥西县/Feixixian']), town('芜湖', 'Wuhu'), town('宿州', 'Suzhou')],
  [
    '江苏省/Jiangsu',
    town('南京', 'Nanjing'),
    town('苏州', 'Suzhou', ['昆山市/Kunshan']),
    town('无锡', 'Wuxi'),
    town('泰州', 'Taizhou'),
  ],
  ['浙江省/Zhejiang', town('杭州', 'Hangzhou'), town('宁波', 'Ningbo'), town('台州', 'Taizhou')],
  ['广东省/Guangdong', town('广州', 'Guangzhou'), town('深圳', 'Shenzhen'), town('东莞', 'Dongguan')],
  ['福建省/Fujian', town('福州', 'Fuzhou'), town('厦门', 'Xiamen')],
  ['江西省/Jiangxi', town('南昌', 'Nanchang'), town('抚州', 'Fuzhou')],
  ['山东省/Shandong', town('济南', 'Jinan'), town('青岛', 'Qingdao')],
  ['辽宁省/Liaoning', town('沈阳', 'Shenyang'), town('大连', 'Dalian'), town('朝阳', 'Chaoyang')],
  ['吉林省/Jilin', town('长春', 'Changchun', ['朝阳区/Chaoyangqu']), town('吉林', 'Jilin')],
  ['四川省/Sichuan', town('成都', 'Chengdu')],
  ['湖北省/Hubei', town('武汉', 'Wuhan')],
  ['湖南省/Hunan', town('长沙', 'Changsha')],
  ['河南省/Henan', town('郑州', 'Zhengzhou')],
  ['陕西省/Shaanxi', town('西安', "Xi'an")],
  ['云南省/Yunnan', town('昆明', 'Kunming')],
  ['海南省/Hainan', town('海口', 'Haikou'), town('三亚', 'Sanya')],
  ['黑龙江省/Heilongjiang', town('哈尔滨', 'Harbin')],
];
const ABROAD = [
  ['日本/Japan', ['东京/Tokyo'], ['大阪/Osaka']],
  ['美国/United States', ['纽约州/New York State', ['纽约/New York']]],
  ['英国/United Kingdom', ['伦敦/London']],
];
/** The ids that the vendor's documentation shows. The rest are made up. */
const REAL_IDS = {
  北京市区: '2',
  上海市区: '858',
  杭州市区: '1000',
  江西省: '1353',
  南昌市: '1354',
  广州市区: '2123',
  重庆市区: '2452',
  成都市区: '2494',
};
export function makeCities() {
  let serial = 90_000;
  const grow = ([names, ...within], above, parentId) => {
    const [name = '', enName = ''] = names.split('/');
    const code = String(++serial);
    const id = REAL_IDS[name] ?? code;
    const path = [...above, name];
    const children = within.map((place) => grow(place, path, id));
    return { id, name, code, enName, fullName: path.join(', '), parentId, isLast: !within.length, children };
  };
  return [
    ...DOMESTIC.map((place) => grow(place, ['中国'], '')),
    ...ABROAD.map((place) => grow(place, [], '')),
  ];
}
export const everyCity = (tree) => tree.flatMap((city) => [city, ...everyCity(city.children)]);
/** The `label` that a document gives a city. */
export const cityLabel = ({ fullName }) => fullName.replace(/^中国, /, '').replaceAll(', ', '/');
