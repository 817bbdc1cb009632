import { clip } from '@app/core';
import { blank } from '@app/language';
import type { Template } from '../tenant/template.js';
import { roleOf, type Scene } from './place-clues.js';

const THING = String.raw`(?:一下|一?[些批个点]|几[个位家]|□)*的?(?![些点]|东西)((?:(?![和跟并的谈聊]|用(?!品)|预算|费用|大概|花了?|需要|一?共|每|单价|记在)[\p{Script=Han}A-Za-z\d]){2,10})`;

/** From what the user is going to do, to what such a thing is called. */
const PURPOSES: [RegExp, string][] = [
  [new RegExp(`(?:拜访|走访|会见|(?<![意看听常])见(?!面))${THING}`, 'u'), '$1拜访'],
  [/请□*([^□，,。]{2,8}?)(?:吃|喝|用餐)/u, '$1招待'],
  [new RegExp(`(?:招待|宴请|接待)(?!申请|费)${THING}`, 'u'), '$1招待'],
  [new RegExp(`(?:参加|出席|举办|组织)${THING}`, 'u'), '$1'],
  [new RegExp(`(?:购买|采购|购置|买)(?!申请)${THING}`, 'u'), '$1采购'],
  [/开会/, '会议'],
  [/(培训|调研|考察|验收|投标|签约|巡检|审计|招聘|参展|团建)(?!申请)/, '$1'],
  [/\b(?:visit|meet|see)(?:ing)? (?:with )?(?:an? |the |our )?([a-z]{3,}?)s?\b/, '$1 visit'],
  [
    /\b(?:buy|purchase|order) (?:an? |some |\d+ )?(?:□+ ?)?((?!for\b)[a-z]{3,}(?: (?!for|at|and|to)[a-z]{3,})?)/i,
    'Buy $1',
  ],
  [/\b(conference|training|workshop|meeting|audit|dinner|lunch|expo)\b/i, '$1'],
];

/** Such as 合肥供应商拜访: the place and the purpose, or as much of them as fits. */
export function composeTitle(scene: Scene, template: Template, maxLength = 30): string {
  const { sentence, clues } = scene;
  const text = blank(
    sentence,
    clues.filter(
      ({ kind, weak, words }) => (kind === 'money' || !weak) && !(kind === 'number' && /[a-z]/i.test(words)),
    ),
    '□',
  );
  const cities = clues.filter(
    (clue) => clue.sources?.includes('city') && !clue.withdrawn && roleOf(scene, clue) === 'destination',
  );
  const place = cities.length === 1 ? (cities[0]!.alias ?? cities[0]!.words) : '';
  const purpose =
    PURPOSES.map(([pattern, name]) => pattern.exec(text)?.[0].replace(pattern, name)).find(Boolean) ?? '';
  const kind = /^[a-z]/i.test(place) ? 'trip' : template.name.replace(/申请单?$/, '');

  const titles = [purpose && join(place, purpose), place && join(place, kind), purpose];
  const title = titles.find((one) => one && one.length <= maxLength) ?? clip(template.name, maxLength, '');
  return title.replace(/^[a-z]/, (letter) => (/^[a-z]+\b/.test(title) ? letter.toUpperCase() : letter));
}

function join(place: string, purpose: string): string {
  return /[a-z]$/i.test(place) ? `${place} ${purpose}` : place + purpose;
}
