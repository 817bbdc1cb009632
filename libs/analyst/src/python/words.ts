export const WORDS = {
  en: {
    output: 'Output',
    figure: 'Figure',
    nothing: 'The code ran and printed nothing.',
    textCut: '[Cut: the rest of the printed text is not shown.]',
    notFromData: 'This table was not computed from your data.',
    rowsKept: (rows: number) => `Only the first ${rows} rows of this result were kept.`,
    columnsKept: (columns: number) => `Only the first ${columns} columns of this result were kept.`,
    drawn: (figures: number) => `[Figures shown with the report: ${figures}.]`,
    figuresLeftOut: (figures: number) =>
      `[Figures left out, over the limit: ${figures}. Say so in the report.]`,
  },
  zh: {
    output: '输出',
    figure: '图',
    nothing: '代码已运行，没有输出。',
    textCut: '[已截断：其余输出未显示。]',
    notFromData: '该表不是由您的数据算出的。',
    rowsKept: (rows: number) => `该结果仅保留了前 ${rows} 行。`,
    columnsKept: (columns: number) => `该结果仅保留了前 ${columns} 列。`,
    drawn: (figures: number) => `[已生成 ${figures} 张图，将随报告显示。]`,
    figuresLeftOut: (figures: number) => `[另有 ${figures} 张图超出数量上限，未显示。请在报告中说明。]`,
  },
};
