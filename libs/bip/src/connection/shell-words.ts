const PIECE = /\$'((?:\\.|[^'\\])*)'|'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|([^'"\\])/sy;
const ESCAPE = /\\(?:x([\da-f]{1,2})|u([\da-f]{4})|([0-7]{1,3})|(.))/gis;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** The words of a command that a browser quoted for bash or for cmd. Undefined if a quote is left open. */
export function shellWords(command: string): string[] | undefined {
  const isForCmd = /^[^']*"/.test(command) && /\^["%\r\n]/.test(command);
  const text = (isForCmd ? command.replace(/\^(?:\r?\n|(.))/g, '$1') : command).replace(/\\(\r?\n|$)/g, '');

  const words = [''];
  const pieces = new RegExp(PIECE);
  while (pieces.lastIndex < text.length) {
    const match = pieces.exec(text);
    if (!match) return undefined;
    const [, dollarQuoted, singleQuoted, doubleQuoted, escaped, bare] = match;
    if (bare?.trim() === '') words.push('');
    else {
      words[words.length - 1] +=
        dollarQuoted?.replace(ESCAPE, escapedCharacter) ??
        doubleQuoted?.replace(/\\(["\\$`])/g, '$1') ??
        singleQuoted ??
        escaped ??
        bare ??
        '';
    }
  }
  return words.filter(Boolean);
}

function escapedCharacter(_: string, byte?: string, unit?: string, octal?: string, other = ''): string {
  const hex = byte ?? unit;
  if (hex) return String.fromCharCode(parseInt(hex, 16));
  return octal ? String.fromCharCode(parseInt(octal, 8)) : (CONTROLS[other] ?? other);
}
