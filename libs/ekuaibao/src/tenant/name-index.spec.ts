import { expect, test } from '@jest/globals';
import { NameIndex } from './name-index.js';

const listed = (name: string) => ({ entry: { id: name, name, label: name, otherNames: [] } });

test.each([
  ['Northern Lights Migartion Programme', 'Northern Lights Migration Programme'],
  ['天枢平太运维', '天枢平台运维'],
])('the typo %s is traced among thousands of names', (typo, name) => {
  const others = Array.from({ length: 3000 }, (_, number) => `Southern Programme ${number}`);
  const index = new NameIndex([...others, name].map(listed));
  const { entry, candidates } = index.match(typo, () => true);
  expect([entry, candidates[0]?.name]).toEqual([undefined, name]);
});
