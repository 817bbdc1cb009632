import { BIP_ROLES } from '@app/config';
import { isOfKind } from '../../nova/failures.js';
import type { Row } from '../../nova/portal.js';
import type { Catalog } from '../catalog.js';
import { everyRow } from '../plan.js';
import { Unresolved } from '../refusals.js';
import { type Dialogue, MAX_OPTIONS } from './dialogue.js';
import { bySearch, describe } from './records.js';

const { key: STUDENTS, email: EMAIL, rollNumber: ROLL_NUMBER } = BIP_ROLES.students;
const SOMEONE_ELSE = 'other';

/** What the user's connection knows of who they are. */
export interface Identity {
  recall(): Promise<{ wikiUserName: string | null; studentId: string | null }>;
  remember(studentId: string): Promise<void>;
}

/** The one student with the user's e-mail address. Failing that the user is asked, once. */
export async function findMe(catalog: Catalog, dialogue: Dialogue, identity?: Identity): Promise<Row> {
  const { email } = catalog.site.user;
  const byEmail = email ? await onlyStudent(catalog, EMAIL, email).catch(ifNotListed) : undefined;
  if (byEmail) return byEmail;

  const known = await identity?.recall();
  if (known?.studentId) return (await catalog.portal.detail(STUDENTS, known.studentId)).row;

  const me =
    (await offerMatches(catalog, dialogue, known?.wikiUserName)) ?? (await askRollNumber(catalog, dialogue));
  await identity?.remember(me.id);
  return me;
}

async function onlyStudent({ portal }: Catalog, field: string, value: string): Promise<Row | undefined> {
  const { rows } = await portal.scan({ resource: STUDENTS, conditions: [{ field, is: [value] }] });
  return rows.length === 1 ? rows[0] : undefined;
}

/** A portal may neither list addresses nor filter by them. */
function ifNotListed(error: unknown): undefined {
  if (!isOfKind(error, 'bad_input')) throw error;
}

/** Even a single match is only offered, since the wiki's names are not the portal's. */
async function offerMatches(
  catalog: Catalog,
  dialogue: Dialogue,
  userName: string | null | undefined,
): Promise<Row | undefined> {
  if (!userName) return undefined;
  const students = catalog.at(STUDENTS);
  const found = await bySearch(catalog.portal, students, everyRow(STUDENTS), userName.replace(/[_+]/g, ' '));
  if (found.length === 0 || found.length > MAX_OPTIONS) return undefined;

  const id = await dialogue.pick('me', { en: 'Which of these students are you?', zh: '以下哪位学生是你？' }, [
    ...found.map(({ row }) => ({ value: row.id, label: describe(students, row) })),
    { value: SOMEONE_ELSE, label: dialogue.say({ en: 'None of these', zh: '都不是' }) },
  ]);
  if (id === undefined) throw unknownStudent();
  return found.find(({ row }) => row.id === id)?.row;
}

async function askRollNumber(catalog: Catalog, dialogue: Dialogue): Promise<Row> {
  const rollNumber = await dialogue.ask(
    'roll-number',
    {
      en: 'The portal does not say which student you are. What is your roll number? It is asked only once.',
      zh: '门户没有说明你是哪位学生。请输入你的学号，只需输入一次。',
    },
    { en: 'Roll number', zh: '学号' },
    { name: ROLL_NUMBER, max_length: 50 },
  );
  if (!rollNumber) throw unknownStudent();
  const me = await onlyStudent(catalog, ROLL_NUMBER, rollNumber);
  if (me) return me;
  throw new Unresolved({
    en: `No single student has the roll number "${rollNumber}". Ask again to give another.`,
    zh: `没有唯一一位学生的学号是“${rollNumber}”。请重新提问并输入学号。`,
  });
}

function unknownStudent(): Unresolved {
  return new Unresolved({
    en: 'I cannot answer this without knowing which student you are.',
    zh: '不知道你是哪位学生，因此无法回答。',
  });
}
