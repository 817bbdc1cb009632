/** The first that matches names the question, so the narrower come first. */
const RULES: [intent: string, english: RegExp, chinese: RegExp][] = [
  ['fix', /\b(fix|debug|bugs?|crash(es|ed)?|not working|doesn't work)\b/, /修复|调试|报错|崩溃|排查/],
  [
    'write-code',
    /\b(write|generate|create|implement|add)\b.{0,40}\b(code|function|class|script|tests?|sql)\b|\brefactor/,
    /(写|生成|实现).{0,20}(代码|函数|脚本|测试|sql)|重构/,
  ],
  [
    'chart',
    /\b(charts?|plot|graph|draw|visuali[sz]e|heatmap|histogram)\b/,
    /(?<![动漫油字书国])画|绘制|可视化|图表|(饼|柱状|条形|折线|散点|热力|瀑布|趋势)图/,
  ],
  ['export', /\b(export|download)\b/, /导出|下载/],
  ['explain', /\b(why|explain|how (do|does|can|to))\b/, /为什么|为何|原因|解释|什么意思|怎么(做|用|办)/],
  ['compare', /\b(compare[ds]?|comparison|versus|vs|difference)\b/, /对比|比较|相比|差异|同比|环比/],
  [
    'trend',
    /\b(trends?|growth|over time|(by|per|each) (month|quarter|year)|monthly)\b/,
    /趋势|走势|增长|变化|每个?月|按月|逐[月年]/,
  ],
  [
    'rank',
    /\b(top|bottom|rank(ing)?|highest|lowest|largest|smallest|most|least|best|worst)\b/,
    /排名|排行|排序|最[高低多少大小好差]|前[\d一二三五十]/,
  ],
  [
    'aggregate',
    /\b(totals?|sum|average|mean|median|count|share|how (many|much))\b/,
    /合计|总[额计和数共]|一共|平均|汇总|占比|多少|几[个门条次]/,
  ],
  ['summarize', /\b(summar(y|i[sz]e)|overview|describe|analy[sz]e)\b/, /总结|概[览括况]|摘要|分析/],
  ['look-up', /\b(list|show|find|search|what|which|who|when|where)\b/, /查|列出|显示|找|哪|谁|什么/],
];

export interface Intent {
  intent: string;
  count: number;
}

/** The kind of a question, told by its words alone. It is no reading of what the user meant. */
export function intentOf(question: string): string {
  const text = question.normalize('NFKC').toLowerCase();
  return RULES.find(([, english, chinese]) => english.test(text) || chinese.test(text))?.[0] ?? 'other';
}

/** The kind of the latest question comes first. */
export function intentsOf(questions: string[]): Intent[] {
  const counts = new Map<string, number>();
  for (const intent of questions.map(intentOf).reverse()) counts.set(intent, (counts.get(intent) ?? 0) + 1);
  return [...counts].map(([intent, count]) => ({ intent, count }));
}
