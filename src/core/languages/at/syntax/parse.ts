import { LimitExceeded, LIMITS } from '../../../base/limits';
import { parseFlowStatement } from './flow';
import { parseImport, parseInclude } from './imports';
import { parsePrompt } from './prompt';
import { indentBefore, isPastBlock, type OpenBlock } from './recovery';
import { excerpt, isLineEnd, isSpace, Scanner, trimmed } from './scanner';
import { ROOT_KEYWORDS, type Body, type EntryItem, type Item, type Token, type Tree } from './tree';
import { parseListOrScalar, parseScalar } from './values';

const KEY = /"[^"\r\n]*"|[\p{L}\p{N}_$][\p{L}\p{N}_$.@/-]*\??/uy;
const COLON = /[ \t]*:/y;
const FIELD_IN_FLOW = /[\w-]+[ \t]*:/y;
const HEADER_ARGUMENTS = /(?:"[^"\r\n]*"|[^\r\n{}#"])*/y;
const OPEN_BRACE = /\{/y;
const BLOCK_CONTENT = /\{[ \t]*(?:[\r\n}#]|$|[\w-]+\??(?:[ \t]*:|(?:[ \t]+[\w-]+)?[ \t]*\{))/y;
const STRAY_TEXT = /.(?:[^\r\n}#]|(?<=\S)#)*/sy;

/** Blocks whose keys are the user's own, so that `prompt` is just a name there. */
const FREE_KEYS = new Set(['schemas', 'outputs', 'output-schema', 'input-schema', 'extensions', 'mcp-servers']);

const NODE_KEYWORDS = new Set(['agent', 'action', 'human', 'group']);

const isRootKeyword = (key: string): boolean => ROOT_KEYWORDS.some((keyword) => keyword === key);
const isRoot = (item: Item): item is EntryItem => item.type === 'entry' && !item.colon && isRootKeyword(item.key.text);

/** All entries have one shape, and none is made by a spread: either would slow every pass over the tree severalfold. */
function entry(
  key: Token,
  to: number,
  { name, colon, value, body }: Pick<EntryItem, 'name' | 'colon' | 'value' | 'body'>,
): EntryItem {
  return { type: 'entry', from: key.from, to, key, name, colon, value, body };
}

class Parser extends Scanner {
  private readonly open: OpenBlock[] = [];
  private nodeCount = 0;
  unbalanced = false;

  /** When `guessing`, headers and indentation say where a block ends, because the braces do not. */
  constructor(
    text: string,
    private readonly guessing: boolean,
  ) {
    super(text);
  }

  parseFile(): Tree {
    const items = this.parseItems();
    const file = { from: 0, to: this.text.length, items };
    return { file, root: items.find(isRoot), comments: this.comments, errors: this.errors };
  }

  private get inRoot(): boolean {
    return this.open.length === 1 && isRootKeyword(this.open[0]?.key ?? '');
  }

  /** Stops at the closing brace, or where it is missing. */
  private parseItems(): Item[] {
    const items: Item[] = [];
    const block = this.open.at(-1);
    for (;;) {
      const end = this.at;
      this.skipTrivia();
      if (this.char === undefined || (this.guessing && block && !this.inRoot && isPastBlock(this, block, this.at))) {
        if (block) this.backTo(end);
        return items;
      }
      if (this.char === '}' && block && !this.closesRootEarly()) return items;
      if (this.char === ',' && items.length > 0) this.at++;
      else items.push(this.parseItem());
    }
  }

  private closesRootEarly(): boolean {
    if (!this.guessing || !this.inRoot) return false;
    const brace = this.at++;
    const isLast = this.skipTriviaBefore(/$/y);
    this.backTo(brace);
    return !isLast;
  }

  private parseItem(): Item {
    const from = this.at;
    if (this.char === '}') {
      this.unbalanced = true;
      this.fail({ from, to: ++this.at }, 'This "}" closes nothing. There is one too many, or a "{" is missing above.');
      return { type: 'stray', from, to: this.at };
    }
    const depth = this.open.length - Number(isRootKeyword(this.open[0]?.key ?? ''));
    if (depth === 1 && this.open.at(-1)?.key === 'flow' && !this.sees(FIELD_IN_FLOW)) return parseFlowStatement(this);
    const statement =
      depth === 0 && this.char === 'i' ? (parseInclude(this) ?? parseImport(this, () => this.parseEntry())) : undefined;
    return statement ?? this.parseEntry() ?? this.parseStray();
  }

  private parseStray(): Item {
    if (this.char === '{') {
      const brace = { from: this.at, to: this.at + 1, text: '' };
      this.fail(brace, 'This block has no keyword before its "{".');
      this.parseBody(brace, brace);
      return { type: 'stray', from: brace.from, to: this.at };
    }
    this.sees(STRAY_TEXT);
    const { from, to, text } = this.takeTrimmed(STRAY_TEXT.lastIndex);
    const hint = text.startsWith('//')
      ? 'A comment starts with #.'
      : text.includes('->')
        ? 'Edges belong in the flow { } block.'
        : 'Write a field as key: value, or open a block with "{".';
    this.fail({ from, to }, `${excerpt(text)} is neither a field nor a block. ${hint}`);
    return { type: 'stray', from, to };
  }

  private parseEntry(): EntryItem | undefined {
    const key = this.take(KEY);
    if (!key) return undefined;
    if (this.skip(COLON)) return this.parseField(key);
    this.skipSpaces();
    this.sees(HEADER_ARGUMENTS);
    const argumentsEnd = HEADER_ARGUMENTS.lastIndex;
    const colon = this.text.slice(this.at, argumentsEnd).trimEnd();
    const name = this.takeTrimmed(colon.endsWith(':') ? this.at + colon.length - 1 : argumentsEnd);
    this.at = argumentsEnd;
    if (this.skipTriviaBefore(OPEN_BRACE)) return this.parseBlock(key, name.text === '' ? undefined : name, false);
    this.backTo(key.from);
    return undefined;
  }

  private parseBlock(key: Token, name: Token | undefined, colon: boolean): EntryItem {
    if (key.text === 'prompt' && !name && !this.open.some((block) => FREE_KEYS.has(block.key))) {
      const block = { key: key.text, indent: indentBefore(this.text, key.from) };
      const value = parsePrompt(this, this.guessing ? block : undefined);
      return entry(key, this.at, { colon, value });
    }
    if (this.declaresNode(key.text) && ++this.nodeCount > LIMITS.nodes) throw new LimitExceeded('nodes', key.from);
    const body = this.parseBody(key, name ?? key);
    return entry(key, this.at, { name, colon, body });
  }

  private declaresNode(keyword: string): boolean {
    if (keyword === 'gate') return this.open.at(-1)?.key === 'gates';
    return NODE_KEYWORDS.has(keyword) && (this.inRoot || this.open.length === 0);
  }

  private parseField(key: Token): EntryItem {
    const afterColon = this.at;
    this.skipSpaces();
    if ((isLineEnd(this.char) || this.char === '#' || this.char === '}') && !this.skipTriviaBefore(/[[{]/y)) {
      this.backTo(afterColon);
      this.fail(
        { from: key.from, to: afterColon },
        `${excerpt(key.text)} has no value. Write it after the colon, on the same line.`,
      );
      return entry(key, afterColon, { colon: true });
    }
    if (this.char === '{' && this.opensBlock(key)) return this.parseBlock(key, undefined, true);
    const value = this.char === '[' ? parseListOrScalar(this) : parseScalar(this);
    const body =
      isSpace(this.char) && this.sees(/[ \t]+\{/y) && this.skipTriviaBefore(OPEN_BRACE)
        ? this.parseBody(key, key)
        : undefined;
    return entry(key, this.at, { colon: true, value, body });
  }

  /** After a colon, a brace may also start a value: a `{NAME}` placeholder, or one line of an extension's own data. */
  private opensBlock(key: Token): boolean {
    const inNamespace = this.open.slice(0, -1).some((block) => block.key === 'extensions');
    return inNamespace ? this.sees(/\{[ \t]*(?:[\r\n#]|$)/y) : key.text === 'prompt' || this.sees(BLOCK_CONTENT);
  }

  private parseBody(key: Token, lastOfHeader: Token): Body {
    if (this.open.length >= LIMITS.depth) throw new LimitExceeded('depth', this.at);
    const from = ++this.at;
    this.open.push({ key: key.text, indent: indentBefore(this.text, key.from) });
    const items = this.parseItems();
    this.open.pop();
    const to = this.at;
    if (this.char === '}') {
      this.at++;
    } else {
      this.unbalanced = true;
      const header = { from: key.from, to: lastOfHeader.to };
      this.fail(header, `The block ${excerpt(this.text.slice(header.from, header.to))} has no closing "}".`);
    }
    return { from, to, items: trimmed(items) };
  }
}

/** Throws only `LimitExceeded`. */
export function parseAt(text: string): Tree {
  const strict = new Parser(text, false);
  const tree = strict.parseFile();
  if (!strict.unbalanced) return tree;
  const guessed = new Parser(text, true).parseFile();
  return guessed.errors.length > 0 ? guessed : tree;
}
