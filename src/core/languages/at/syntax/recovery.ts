import type { Scanner } from './scanner';

/** A block that is being read. */
export interface OpenBlock {
  readonly key: string;
  /** The indentation of its header; undefined when the header does not start its line. */
  readonly indent: number | undefined;
  /** Whether its content is indented, so that indentation says where it ends. Known after the first item. */
  indented?: boolean;
}

const ROOT_SECTIONS =
  'flow|gates|schemas|meta|orchestrator|roles|defaults|providers|settings|memory|triggers|schedule|metering|' +
  'observability|checkpoint|artifacts|environments|interfaces|interface|params|depth|batch|context|tools|mcp-servers';
const ROOT_HEADER = new RegExp(
  String.raw`(?:(?:agent|action|human|group|skill)[ \t]+[\w-]+|${ROOT_SECTIONS})[ \t]*\{`,
  'y',
);
const NAMED_HEADER = /([a-z-]+)[ \t]+[\w-]+[ \t]*\{/y;

/** The indentation before `offset`, or undefined when other text stands there. */
export function indentBefore(text: string, offset: number): number | undefined {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return start === 0 || text[start - 1] === '\n' || text[start - 1] === '\uFEFF' ? offset - start : undefined;
}

/** In a text whose braces do not pair up: whether what stands at `offset` shows that `block` was left open. */
export function isPastBlock(scanner: Scanner, block: OpenBlock, offset: number): boolean {
  const indent = indentBefore(scanner.text, offset);
  if (indent === undefined) return false;
  if (block.indent !== undefined) block.indented ??= indent > block.indent;
  if (block.indented && block.indent !== undefined) {
    if (scanner.text[offset] === '}') return indent < block.indent;
    if (indent <= block.indent && block.key !== 'prompt') return true;
  }
  NAMED_HEADER.lastIndex = offset;
  return NAMED_HEADER.exec(scanner.text)?.[1] === block.key || scanner.sees(ROOT_HEADER, offset);
}
