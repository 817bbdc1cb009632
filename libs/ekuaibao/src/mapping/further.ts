import type { Field } from '../tenant/template.js';
import { around, type Clue, leadOf } from './clue.js';
import { isReference } from './fields.js';
import type { Said } from './mapping.js';
import { fits, type Scene } from './place-clues.js';

const ADDS = /[再另追增添新][加增买来去]|加[一上个]|另外|顺便|还[有要得]|\b(?:add|another|also|plus)\b/i;
const ITEM = /[机车门]票|酒店|住宿|餐[饮费]|交通|补[贴助]|运费|\b(?:flights?|hotel|meals?|taxi)\b/i;

/** Whether a value comes on top of what there is, as in 再加一笔办公用品200 and 王五也去. */
export function isAdded({ sentence, clues }: Scene, clue: Clue): boolean {
  return ADDS.test(leadOf(sentence, clue, clues)) || /^也|^ too\b/i.test(around(sentence, clue).after);
}

/** 再加500元 and 酒店是800元 must not take the place of the whole amount. */
export function isPartOfAmount(scene: Scene, clue: Clue): boolean {
  return (
    clue.kind === 'money' && (isAdded(scene, clue) || ITEM.test(leadOf(scene.sentence, clue, scene.clues)))
  );
}

/** Marks the lists that a further sentence adds to or takes from. Any other that it names is replaced. */
export function markListEdits(scene: Scene, fields: Field[], said: Record<string, Said>): void {
  for (const field of fields.filter(isReference)) {
    const names = scene.clues.filter((clue) => fits(clue, field));
    const gone = names.filter(({ withdrawn }) => withdrawn && field.multiple).map(({ words }) => words);
    const adds = names.some((name) => said[field.name]?.words.includes(name.words) && isAdded(scene, name));
    if (gone.length > 0 || adds)
      said[field.name] = { words: [], origin: 'words', ...said[field.name], keepsAllBut: gone };
  }
}
