/** The words that shape a question, whatever it is about. A word that is not here, or in the portal, stops the rules. */
export const CUES = {
  count:
    'how many, number of, no of, count, total, total number of, strength, 多少, 几, 数量, 人数, 总数, 统计',
  list: 'which, who, who r, what are, what r, list, list out, show, show me, give me, display, find, get, fetch, 列出, 显示, 查看, 哪些, 名单, 列表',
  details:
    'who is, who am, about, tell me about, detail, info, information, profile, look up, 是谁, 谁是, 详情, 信息, 资料, 介绍',
  mine: 'me, i, mine, myself, own, 我, 自己',
  my: 'my, 我的, 我们, 我所在',
  teach:
    'teach, teaching, taught, handle, handling, take class, taking class, takes class, 教, 授课, 任课, 上课',
  group: 'per, each, every, grouped by, 各, 每, 按, 按照',
  by: 'by, 由',
  wise: 'wise',
  most: 'most, highest number of, largest number of, 最多',
  not: "not, non, isn't, aren't, except, excluding, other than, outside, 不, 非, 除了, 未",
  and: 'and, 和, 与, 及',
  or: 'or, 或, 或者',
  named: 'named, called, titled, 叫, 名叫',
  them: 'them, those, these, they, their, ones, he, she, his, her, him, it, its, 其中, 他们, 它们, 这些, 那些, 他, 她, 它',
  again: 'what about, how about, instead, 那, 那么, 呢',
  past: 'was, were, did, had',
  done: 'done, completed, finished, taken, take, give, given, submitted, submit',
  timed: 'held, happening, scheduled, so far, 举行, 举办',
  when: 'when, 什么时候, 何时',
  now: 'now, right now, currently, at present, 现在, 目前, 当前',
  in: 'in, at, from, study in, studying in, work in, working in, 在',
  of: 'of, for, 的',
  filler: `a, an, the, is, are, am, be, been, do, does, have, has, there, what, that, all, any, only, on, to,
    with, during, please, pls, plz, kindly, sir, mam, madam, yet, r there, can u, tell me, can you, could you, can i, may i, i want, i need, i would like, see, know,
    belong, belonging, record, row, altogether,
    有, 是, 个, 名, 位, 场, 项, 条, 门, 第, 了, 过, 吗, 请, 请问, 一下, 一共, 总共, 共, 所有, 全部, 都, 什么, 谁, 哪个, 里, 中, 给, 记录,
    有没有, 是不是, 告诉我, 帮我, 给我看, 查询, 分别`,
} as const;

export type Cue = keyof typeof CUES;

/** They add nothing to a question about teaching, which is about the current year anyway. */
export const THIS_TERM =
  'this year, this academic year, current academic year, this semester, this sem, current semester, current sem, 今年, 本学年, 本学期, 这学期';

export const NUMBER_WORDS = [
  'first second third fourth fifth sixth seventh eighth'.split(' '),
  [...'一二三四五六七八'],
];
