import { LimitExceeded, LIMITS } from '../../../base/limits';
import type { Span } from '../../../base/text/edit';
import { OTHER_QUOTES } from '../../../model/condition';
import { excerpt, trimmed, type Scanner } from './scanner';
import type { Attribute, FlowItem, Hop, NodeGroup, StrayItem, Token } from './tree';
import { parseList, scalarOf } from './values';

const NAME = /[\p{L}\p{N}_](?:[\p{L}\p{N}_.]|-(?!>|x->|x\[))*/uy;
const ARROW = /->|-x->|-x\[[^\]\r\n]*\]->/y;
const ATTRIBUTE_KEY = /[A-Za-z][\w-]*/y;
const COLON = /[ \t]*:/y;
const ARGUMENT = /"[^"\r\n]*"|[^\s,\]}]+/y;
const REST_OF_STATEMENT = /[^\r\n}#]*/y;
const FLAGS = new Set(['race', 'reflection', 'finish']);

/** A whole comparison ends where another attribute starts, comma or not. Other text runs to a comma or the bracket. */
const COMPARISON =
  /[^\s=!<>,\]]+[ \t]*[=!<>]=?[ \t]*(?:"[^"\r\n]*"|[^\s,\]]+)(?=[ \t]+(?:max|per|race|tolerance|wait|weight|reflection|join|finish)[\s:,\]])/y;
/** A comma in a value in other quotes stays in the condition, where a rule names the quotes, and starts no attribute. */
const IN_OTHER_QUOTES = String.raw`=[ \t]*[${OTHER_QUOTES}][^${OTHER_QUOTES}"\]}\r\n]*[${OTHER_QUOTES}](?=[ \t]*[,\]])`;
const CONDITION = new RegExp(String.raw`(?:"[^"\r\n]*"|${IN_OTHER_QUOTES}|[^,\]}\r\n])+`, 'y');

class FlowError extends Error {}

function parseGroup(scanner: Scanner, missing: string): NodeGroup {
  const single = scanner.take(NAME);
  if (single) return { from: single.from, to: single.to, names: [single] };
  if (scanner.char !== '[') throw new FlowError(missing);
  const from = scanner.at++;
  const names: Token[] = [];
  for (scanner.skipTrivia(); !scanner.sees(/\]/y); scanner.skipTrivia()) {
    const name = scanner.take(NAME);
    if (!name || !scanner.skipTriviaBefore(/[,\]]/y))
      throw new FlowError('Write a list of nodes as [a, b], with its closing "]".');
    if (names.push(name) > LIMITS.edges) throw new LimitExceeded('edges', from);
    scanner.skip(/,/y);
  }
  if (names.length === 0) throw new FlowError('This list of nodes is empty.');
  return { from, to: ++scanner.at, names };
}

function parseAttribute(scanner: Scanner): Attribute {
  const key = scanner.take(ATTRIBUTE_KEY);
  if (!key)
    throw new FlowError('Write the attributes of an edge as [when a.field == value, max 3], with the closing "]".');
  const holding = (value?: Attribute['value']): Attribute => ({ from: key.from, to: (value ?? key).to, key, value });
  if (FLAGS.has(key.text)) return holding();
  scanner.skip(COLON);
  scanner.skipSpaces();
  if (scanner.char === '[') return holding(parseList(scanner));
  const patterns = key.text === 'when' ? [COMPARISON, CONDITION] : [ARGUMENT];
  const pattern = patterns.find((candidate) => scanner.sees(candidate));
  const token = pattern && scanner.takeTrimmed(pattern.lastIndex);
  if (key.text === 'when' && !token) throw new FlowError('"when" needs a condition, such as a.score > 80.');
  if (key.text === 'max' && !/^\d{1,15}$/.test(token?.text ?? ''))
    throw new FlowError('"max" needs a whole number, as in [max 3].');
  return holding(token && scalarOf(token));
}

/** A bracket with an arrow after it and only names inside starts a second statement on the line. */
const SOURCE_LIST = /\[[ \t]*(?!(?:race|reflection|finish)\b)[\w-]+(?:[ \t]*,[ \t]*[\w-]+)*[ \t]*\][ \t]*-/y;

function parseAttributes(scanner: Scanner): Pick<Hop, 'attributes' | 'brackets'> {
  const attributes: Attribute[] = [];
  const brackets: Span[] = [];
  for (scanner.skipSpaces(); scanner.char === '[' && !scanner.sees(SOURCE_LIST); scanner.skipSpaces()) {
    const from = scanner.at++;
    for (scanner.skip(/[ \t,]*/y); !scanner.sees(/\]/y); scanner.skip(/[ \t,]*/y))
      attributes.push(parseAttribute(scanner));
    brackets.push({ from, to: ++scanner.at });
  }
  return { attributes: trimmed(attributes), brackets: trimmed(brackets) };
}

function parseHops(scanner: Scanner): Hop[] {
  const hops: Hop[] = [];
  let sources = parseGroup(
    scanner,
    'A flow line starts with a node, as in a -> b. It cannot continue the line before.',
  );
  scanner.skipSpaces();
  for (let arrow = scanner.take(ARROW); arrow; arrow = scanner.take(ARROW)) {
    scanner.skipSpaces();
    const targets = parseGroup(scanner, 'This arrow leads nowhere. Name a node after it, on the same line.');
    const onError = arrow.text === '->' ? undefined : arrow.text.slice(3, -3).trim();
    const { attributes, brackets } = parseAttributes(scanner);
    hops.push({ arrow, onError, sources, targets, attributes, brackets });
    scanner.edgeCount += sources.names.length * targets.names.length;
    if (scanner.edgeCount > LIMITS.edges) throw new LimitExceeded('edges', sources.from);
    sources = targets;
  }
  if (hops.length === 0) {
    throw new FlowError(`An arrow (->) must follow ${excerpt(scanner.text.slice(sources.from, sources.to))}.`);
  }
  return trimmed(hops);
}

export function parseFlowStatement(scanner: Scanner): FlowItem | StrayItem {
  const { at: from, edgeCount } = scanner;
  try {
    const hops = parseHops(scanner);
    const last = hops.at(-1);
    scanner.backTo(last?.brackets.at(-1)?.to ?? last?.targets.to ?? from);
    return { type: 'flow', from, to: scanner.at, hops };
  } catch (error) {
    if (!(error instanceof FlowError)) throw error;
    scanner.backTo(from);
    scanner.edgeCount = edgeCount;
    scanner.sees(REST_OF_STATEMENT);
    const { to } = scanner.takeTrimmed(REST_OF_STATEMENT.lastIndex);
    scanner.fail({ from, to }, error.message);
    return { type: 'stray', from, to };
  }
}
