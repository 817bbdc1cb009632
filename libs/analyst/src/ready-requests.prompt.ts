import type { Prompt } from '@app/core';

const FILE = {
  name: 'file',
  description: "The file's name or id. By default, the latest upload.",
  required: false,
};

const findFile = (file: string | undefined): string =>
  `Find ${file ? `the file ${JSON.stringify(file)}` : 'my latest file'} with Atrium's list_files.`;

const HOW_TO_REPORT =
  'Take every number from a result and give it its unit. Tell me of any note or warning that bears on the answer. Answer in my language.';

export const READY_REQUESTS: Prompt[] = [
  {
    name: 'analyze_file',
    description: 'Answer a question about a spreadsheet, with a chart where one helps',
    arguments: [{ name: 'question', description: 'What you want to know', required: true }, FILE],
    write: ({ question, file }) =>
      [
        `${findFile(file)} Read it with describe_file, and my definitions with list_memory.`,
        'Then answer the question below with query_data. If a chart helps, draw it with create_chart and give me its link.',
        'If the file lacks what the question names, say so and do not guess.',
        HOW_TO_REPORT,
        `\nQuestion: ${question}`,
      ].join('\n'),
  },
  {
    name: 'check_file',
    description: 'Check whether a spreadsheet was read rightly, and whether its data can be trusted',
    arguments: [FILE],
    write: ({ file }) =>
      [
        `${findFile(file)} Read it with describe_file, and tell me what was guessed or set aside and whether its totals add up.`,
        'Then use query_data to look for missing values, duplicate rows, outliers and labels that are spelt in several ways.',
        'List the problems, the most serious first, each with its count of rows and an example.',
        HOW_TO_REPORT,
      ].join('\n'),
  },
  {
    name: 'repeat_analysis',
    description: "Run a saved analysis on a new file, such as this month's",
    arguments: [{ name: 'analysis', description: "The saved analysis's name", required: true }, FILE],
    write: ({ analysis, file }) =>
      [
        `${findFile(file)} Find the saved analysis ${JSON.stringify(analysis)} with list_saved_analyses, and run it on that file with run_saved_analysis.`,
        'If a sheet or a column is missing, ask me before you map another in its place. Show me the report and its link.',
        HOW_TO_REPORT,
      ].join('\n'),
  },
];
