import { BIP_UNCOVERED, type Noun } from '@app/config';
import { AppError, clip, type Language, type Phrase } from '@app/core';
import { mentions, misspelt, wordsOf } from './words.js';

const MAX_LISTED = 30;

/** The request names something that the portal lacks. It becomes a plan to say so, and never a count of zero. */
export class Unresolved extends AppError {
  constructor(text: Phrase) {
    super('bad_input', 'BIP_UNRESOLVED', text);
  }
}

export function listed(names: string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, MAX_LISTED).map((name) => clip(name, 80));
  return [...shown, ...(distinct.length > MAX_LISTED ? ['…'] : [])].join(', ');
}

export function noSuchField(resource: string, words: string, labels: string[]): Unresolved {
  return new Unresolved({
    en: `${resource} has no field "${words}". It has: ${listed(labels)}.`,
    zh: `${resource} 没有“${words}”字段。现有字段：${listed(labels)}。`,
  });
}

export function noSuchValue(field: string, words: string, labels: string[] = []): Unresolved {
  return new Unresolved({
    en: `The portal has no "${words}" under ${field}.${labels.length > 0 ? ` It has: ${listed(labels)}.` : ''}`,
    zh: `门户的 ${field} 中没有“${words}”。${labels.length > 0 ? `现有：${listed(labels)}。` : ''}`,
  });
}

export function noSuchRecord(
  resources: { label: string; noun?: Noun }[],
  name: string,
  conditions: Phrase[] = [],
): Unresolved {
  const among = (language: Language): string =>
    [...new Set(conditions.map((one) => one[language]))].join('; ');
  const en = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    resources.map(({ label, noun }) => noun?.one ?? `record in ${label}`),
  );
  const zh = resources.map(({ label, noun }) => noun?.zh.slice(1) ?? label).join('、');
  return new Unresolved({
    en: `I found no ${en} called "${name}"${among('en') && ` with ${among('en')}`}.`,
    zh: `没有找到名为“${name}”的${zh}${among('zh') && `（${among('zh')}）`}。`,
  });
}

export function unknownPath(keys: string[]): AppError {
  return new AppError('bad_input', 'BIP_UNKNOWN_RESOURCE', {
    en: `The path must name a known resource, as students or /nova-api/students. Known: ${listed(keys)}.`,
    zh: `路径必须是已知资源，例如 students 或 /nova-api/students。已知资源：${listed(keys)}。`,
  });
}

export function uncoveredTopic(question: string): Phrase | undefined {
  // Short words are too near to others: "grace" is no slip for "grade".
  const long = wordsOf(question).filter((word) => word.length >= 9);
  const topic = BIP_UNCOVERED.find(
    ({ words }) =>
      words.some((word) => mentions(question, word)) || long.some((word) => misspelt(word, words)),
  );
  return (
    topic && {
      en: `No known resource of the portal covers ${topic.en}, so I cannot answer this.`,
      zh: `门户的已知资源都不包含${topic.zh}，因此无法回答。`,
    }
  );
}

export function nothingFits(labels: string[]): Phrase {
  return {
    en: `No known resource of the portal covers this question. It has: ${listed(labels)}.`,
    zh: `门户的已知资源都不涉及这个问题。现有资源：${listed(labels)}。`,
  };
}

export function leftOut(words: string[]): Phrase {
  return {
    en: `The model's plan left out "${listed(words)}", so its answer would be to another question. Try other words.`,
    zh: `模型的方案遗漏了“${listed(words)}”，照此回答会答非所问。请换一种问法。`,
  };
}

export function beyondRules(unread: string[]): Phrase {
  const words = clip(unread.join(' ').replace(/(?<=\p{Script=Han}) (?=\p{Script=Han})/gu, ''), 100);
  return {
    en: `${words ? `I did not understand "${words}" in this question. ` : ''}With no model I answer "my achievements", "faculties teaching me", counts and lists by department, category, status or date, and details by name or roll number.`,
    zh: `${words ? `无法理解问题中的“${words}”。` : ''}没有模型时，我能回答“我的成就”“教我的老师”，按院系、类别、状态或日期计数和列出记录，以及按姓名或学号查询详情。`,
  };
}
