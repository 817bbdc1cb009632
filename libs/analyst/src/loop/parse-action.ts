export type Action =
  | { type: 'THINK'; thought: string }
  | { type: 'CODE'; thought: string; language: 'sql' | 'python'; code: string }
  | { type: 'TOOL'; thought: string; json: string }
  | { type: 'DONE'; report: string; answered: boolean }
  | { type: 'UNMARKED'; text: string };

// At the start of a line in any case, or anywhere in capitals. Models like to make it bold or a heading.
const MARKER =
  /(?:^[ \t#>*`]*[Aa]ction|[*`]*\bACTION)\**\s*[:：][\s*]*(THINK|CODE|TOOL|DONE|[Tt]hink|[Cc]ode|[Tt]ool|[Dd]one)\b(?:\*\*|`(?!`))?[:：]?/m;
const TAGGED_CODE = /<code>([^]*?)(?:<\/code>|$)/i;
const FENCED_CODE = /```[ \t]*(?:(sql|duckdb|python|py)\b|(?=\s*(?:select|with|from)\s))([^]*?)(?:```|$)/i;
const OWN_OBSERVATION = /^[ \t#*<]*(?:OBSERVATION\b|Observation\**[:：])[^]*/m;
// A report may speak of actions and observations itself, so only the exact form ends it.
const END_OF_REPORT = /^ACTION: (?:THINK|CODE|TOOL|DONE)[ \t]*$[^]*/m;
const UNANSWERED = /^\W*UNANSWERED\**(?:[:：.]\**|[ \t]*(?:\n|$))\s*/;

/** The first action in a model's reply. What follows it was written without seeing its result, and is dropped. */
export function parseAction(reply: string): Action {
  const marker = MARKER.exec(reply);
  const opening = withoutObservation(reply.slice(0, marker?.index));
  const unmarkedCode = findCode(opening);
  if (unmarkedCode) return unmarkedCode;
  if (!marker) return { type: 'UNMARKED', text: reply.replace(/^OBSERVATION:[^]*/m, '').trim() };

  const rest = reply.slice(marker.index + marker[0].length);
  const body = withoutObservation(rest.slice(0, MARKER.exec(rest)?.index));
  switch (marker[1]!.toUpperCase()) {
    case 'THINK':
      return { type: 'THINK', thought: body || opening };
    case 'CODE':
      return { ...(findCode(body) ?? codeAction('', bareCode(body))), thought: opening };
    case 'TOOL':
      return { type: 'TOOL', thought: opening, json: bareCode(body).trim() };
    default: {
      const report = rest.replace(END_OF_REPORT, '').trim();
      return { type: 'DONE', report: report.replace(UNANSWERED, ''), answered: !UNANSWERED.test(report) };
    }
  }
}

/** The action as the model should have written it, which is how it sees it again in later turns. */
export function formatAction(action: Action): string {
  switch (action.type) {
    case 'THINK':
      return `ACTION: THINK\n${action.thought}`;
    case 'CODE':
      return `ACTION: CODE\n\`\`\`${action.language}\n${action.code}\n\`\`\``;
    case 'TOOL':
      return `ACTION: TOOL\n${action.json}`;
    case 'DONE':
      return `ACTION: DONE\n${action.report}`;
    case 'UNMARKED':
      return action.text || '…';
  }
}

type CodeAction = Extract<Action, { type: 'CODE' }>;

function findCode(text: string): CodeAction | undefined {
  const [tagged, fenced] = [TAGGED_CODE.exec(text), FENCED_CODE.exec(text)];
  if (tagged && (!fenced || tagged.index < fenced.index)) {
    const thought = text.slice(0, tagged.index).trim();
    return { ...(findCode(tagged[1]!) ?? codeAction('', tagged[1]!)), thought };
  }
  return fenced ? codeAction(text.slice(0, fenced.index), fenced[2]!, fenced[1]) : undefined;
}

function codeAction(thought: string, code: string, fenceLanguage?: string): CodeAction {
  const isPython = fenceLanguage
    ? /^py/i.test(fenceLanguage)
    : /^\s*(import \w|print\(|\w+ = )|^from \w+ import /.test(code);
  return { type: 'CODE', thought: thought.trim(), language: isPython ? 'python' : 'sql', code: code.trim() };
}

function bareCode(text: string): string {
  return /```\w*\n([^]*?)(?:```|$)/.exec(text)?.[1] ?? text;
}

const withoutObservation = (text: string): string => text.replace(OWN_OBSERVATION, '').trim();
