import { expect, test } from '@jest/globals';
import { parseAction } from './parse-action.js';

const fence = (language: string, code = 'SELECT 1') => `\`\`\`${language}\n${code}\n\`\`\``;

test.each([
  `ACTION: CODE\n${fence('sql')}`,
  `**Action:** code\n\n${fence('SQL')}`,
  `### ACTION：CODE\n${fence('')}`,
  'ACTION: CODE\nSELECT 1',
  'ACTION: CODE```sql\nSELECT 1',
  '<CODE>SELECT 1</CODE>',
  `<CODE>\n${fence('sql')}\n</CODE>`,
  `Let me look.\n${fence('sql')}\nThat will do.`,
  fence(''),
  `${fence('sql')}\n${fence('sql', 'SELECT 2')}`,
  `ACTION: CODE\n${fence('sql')}\nOBSERVATION: 99\nACTION: DONE\nIt is 99.`,
  'ACTION: CODE\nSELECT 1\nObservation: 99',
  `${fence('sql')}\nACTION: DONE\nIt is 99.`,
])('%p runs its first query', (reply) => {
  expect(parseAction(reply)).toMatchObject({ type: 'CODE', language: 'sql', code: 'SELECT 1' });
});

test.each([fence('python', 'df.sum()'), '<CODE>print(df)</CODE>'])('%p is Python', (reply) => {
  expect(parseAction(reply)).toMatchObject({ type: 'CODE', language: 'python' });
});

test.each([
  [`ACTION: THINK\nSum it.\nACTION: CODE\n${fence('sql')}`, { type: 'THINK', thought: 'Sum it.' }],
  ['ACTION: THINK\nSum it.\nOBSERVATION: 99', { type: 'THINK', thought: 'Sum it.' }],
  [
    `ACTION: DONE\nI ran:\n${fence('sql')}`,
    { type: 'DONE', report: `I ran:\n${fence('sql')}`, answered: true },
  ],
  [
    'ACTION: DONE\n**Up.**\nObservation: steady.',
    { type: 'DONE', report: '**Up.**\nObservation: steady.', answered: true },
  ],
  [
    'OBSERVATION: 99\nACTION: DONE\nFine.\nACTION: DONE\nAgain.',
    { type: 'DONE', report: 'Fine.', answered: true },
  ],
  [
    'ACTION: DONE\n**UNANSWERED**\nNo such column.',
    { type: 'DONE', report: 'No such column.', answered: false },
  ],
  [
    'ACTION: DONE\nUNANSWERED tickets: 3\n**Action:** Think again.\n## OBSERVATION\nA caveat.',
    {
      type: 'DONE',
      report: 'UNANSWERED tickets: 3\n**Action:** Think again.\n## OBSERVATION\nA caveat.',
      answered: true,
    },
  ],
  ['Hello.', { type: 'UNMARKED', text: 'Hello.' }],
])('%p', (reply, action) => {
  expect(parseAction(reply)).toEqual(action);
});
