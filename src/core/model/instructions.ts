import type { Span } from '../base/text/edit';

/** A `"kind": "Ship"` in a step's instructions. The span is that of the name. */
export interface KindMention extends Span {
  readonly kind: string;
  /** Whether its object stands in a list, as in a response, or alone, as in a task that the step receives. */
  readonly inList: boolean;
  /** The object around it, if that is closed. */
  task?: Span;
}

interface Bracket {
  readonly char: string;
  readonly from: number;
  /** Whether an object around it makes its `kind` mere data. */
  readonly isData: boolean;
  mention?: KindMention;
}

const TOKEN =
  /(?<![\w-])(["']?)kind\1\s*:\s*(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)')|[[\]{}`]|\n[ \t\r]*\n(?![ \t]*["{[\]}])|"/g;
const STRING = /"(?:[^"\\\n]|\\.)*"/y;

function unescaped(text: string): string {
  try {
    return String(JSON.parse(`"${text}"`));
  } catch {
    return text;
  }
}

/** The step names that instructions give as the kind of a task. Examples need not be valid JSON. */
export function kindMentions(text: string): KindMention[] {
  const mentions: KindMention[] = [];
  const open: Bracket[] = [];
  const pattern = new RegExp(TOKEN);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [token, keyQuote, double, single] = match;
    const top = open.at(-1);
    const written = double ?? single;
    if (written !== undefined) {
      if (top?.isData || top?.char === '[' || (!top && !keyQuote)) continue;
      const to = pattern.lastIndex - 1;
      const mention = { kind: unescaped(written), from: to - written.length, to, inList: open.at(-2)?.char === '[' };
      mentions.push(mention);
      if (top) top.mention = mention;
    } else if (token === '"') {
      STRING.lastIndex = match.index;
      if (top && STRING.test(text)) pattern.lastIndex = STRING.lastIndex;
    } else if (token === '{' || token === '[') {
      open.push({ char: token, from: match.index, isData: !!top && (top.isData || top.char === '{') });
    } else if (token === '}' || token === ']') {
      const { mention, from = 0 } = open.pop() ?? {};
      if (mention && token === '}') mention.task = { from, to: pattern.lastIndex };
    } else {
      // No example runs past a backtick or into a new paragraph, so a bracket that the prose left open ends here.
      open.length = 0;
    }
  }
  return mentions;
}
