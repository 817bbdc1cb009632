import { BIP_ROLES } from '@app/config';
import type { Phrase } from '@app/core';
import type { Catalog, KnownResource } from '../catalog.js';
import type { Plan } from '../plan.js';
import type { Request } from '../request.js';
import { wordsOf } from '../words.js';
import { followUp, takeOpening } from './follow-up.js';
import { type Depth, Lexicon } from './lexicon.js';
import { mentionedResources } from './mentions.js';
import { piecesOf } from './pieces.js';
import { miscounted, readRequest, vagueTime } from './read-request.js';
import { Sentence } from './sentence.js';

const { students, faculties, departments, teaching } = BIP_ROLES;
/** No plain question is longer, and reading takes time. */
const MAX_WORDS = 60;

export interface Understood {
  request: Request;
  notes: Phrase[];
  isFollowUp?: boolean;
  /** Some words were taken for a name or a place because they were nothing else. */
  isGuess?: boolean;
}

/** Reads a question with no model. Either every word is accounted for, or the question is not understood. */
export class Rules {
  /** The words that stood in the way of the best attempt. */
  unread: string[] = [];
  /** The resources that the question names, the likeliest first. */
  readonly mentioned: KnownResource[];
  private readonly question: string;
  private readonly plain: Sentence;

  constructor(
    question: string,
    private readonly catalog: Catalog,
    private readonly given: { resource?: KnownResource; previous?: Plan },
  ) {
    this.question = question.normalize('NFKC');
    const isShort = wordsOf(question).length <= MAX_WORDS;
    this.plain = new Sentence(
      this.question,
      isShort ? piecesOf(this.question, new Lexicon(), catalog.today) : [],
    );
    // "Events for me" are not those that I took part in.
    const isMine = this.plain
      .free('my', 'mine')
      .some((piece) => this.plain.touching(piece, -1)?.text.toLowerCase() !== 'for' || piece.kind === 'my');
    this.mentioned = mentionedResources(this.question, catalog.resources, isMine);
  }

  /** `thorough` asks the portal for all its words, which a model can do without. */
  async read(thorough: boolean): Promise<Understood | undefined> {
    if (this.plain.pieces.length === 0) return undefined;
    const candidates = this.candidates();
    const deepest = (resource: KnownResource): Depth =>
      thorough || !resource.registered ? 'portal' : 'departments';

    for (const depth of ['registry', 'departments', 'portal'] as const)
      for (const resource of candidates.filter((one) => depth !== 'portal' || deepest(one) === depth)) {
        const understood = await this.readAs(resource, depth, false);
        if (understood) return understood;
      }
    // A model places unknown words better than a guess does, unless they are plainly a name.
    const isWorthTrying = ({ request: { name } }: Understood): boolean =>
      thorough || (Boolean(name) && (this.plain.has('details') || !/(?:^| )[a-z]+\b/.test(name!)));
    const named = this.mentioned.some(({ key }) => key !== departments.key) || this.given.resource;
    const anyone = named ? undefined : await this.readAs(anything(this.catalog), 'departments', true);
    if (anyone?.request.name && isWorthTrying(anyone)) return anyone;
    for (const resource of candidates) {
      const understood = await this.readAs(resource, deepest(resource), true);
      if (understood && isWorthTrying(understood)) return understood;
    }
    return undefined;
  }

  private candidates(): KnownResource[] {
    if (this.given.resource) return [this.given.resource];
    const mentioned = this.mentioned.slice(0, 3).map(({ key }) => key);
    const isMine = this.plain.has('my', 'mine');
    const earlier = this.given.previous?.context?.request.resource;
    const namesNone = mentioned.every((key) => key === departments.key);
    const keys = [
      ...(earlier && this.plain.refersBack ? [earlier] : []),
      ...(this.plain.has('teach') ? [teaching.key] : []),
      ...mentioned,
      ...(isMine && mentioned.includes(faculties.key) ? [teaching.key] : []),
      ...(isMine && namesNone ? [students.key] : []),
      ...(earlier && namesNone && !isMine ? [earlier] : []),
    ];
    return [...new Set(keys)].flatMap((key) => this.catalog.find(key) ?? []);
  }

  private async readAs(
    resource: KnownResource,
    depth: Depth,
    guess: boolean,
  ): Promise<Understood | undefined> {
    const lexicon = await Lexicon.of(resource, this.catalog, depth);
    const sentence = new Sentence(this.question, piecesOf(this.question, lexicon, this.catalog.today));
    const reading = readRequest(sentence, resource, lexicon, guess);
    const { previous } = this.given;
    const namesSubject =
      this.given.resource ??
      (reading.mine ||
        reading.name !== undefined ||
        sentence.has('teach') ||
        this.mentioned.includes(resource));
    const continued =
      previous?.context && (sentence.refersBack || !namesSubject)
        ? followUp(sentence, reading, previous.context.request, resource)
        : undefined;
    takeOpening(sentence);
    const request = continued ?? { ...reading, kind: reading.kind ?? 'list' };
    const unread = [
      ...sentence.unread,
      ...vagueTime(sentence, resource, request),
      ...miscounted(sentence, request),
    ];
    if (unread.length > 0 || !(continued ?? namesSubject)) {
      if (this.unread.length === 0 || (!guess && unread.length > 0 && unread.length < this.unread.length))
        this.unread = unread.map(({ text }) => text);
      return undefined;
    }
    const notes = sentence.pieces.flatMap(({ text, readAs }) =>
      readAs && !reading.name?.includes(text)
        ? { en: `"${text}" was read as "${readAs}".`, zh: `已将“${text}”理解为“${readAs}”。` }
        : [],
    );
    return { request, notes, isFollowUp: continued !== undefined, isGuess: guess };
  }
}

/** Stands for whatever has a name, since "Who is Priya Raman?" and "email of 24CS101" name no resource. */
function anything({ resources }: Catalog): KnownResource {
  const named = resources.filter(({ namedBy, owner }) => namedBy && !owner?.length).toReversed();
  const fields = Object.fromEntries(named.flatMap((resource) => Object.entries(resource.fields)));
  const dateField = named.find((resource) => resource.dateField)?.dateField;
  return {
    key: '',
    label: '',
    description: '',
    words: [],
    namedBy: ['name'],
    dateField,
    fields,
    registered: true,
  };
}
