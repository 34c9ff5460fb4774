// Mermaid's parser takes over a second to reach 100,000 edges. Counting the statements of the usual forms takes a tenth
// of that. The count ends at the first statement of another form, so a chart is never counted as larger than it is.
import { diagramStart, preprocess } from '@mermaid-js/core/preprocess';

// Groups repeat at most 99 times, since each repeat takes room on the stack.
const upTo = (ends: string): string => `[^"${ends}]*(?:"[^"]*"[^"${ends}]*){0,99}`;

const SHAPE = String.raw`[[>]${upTo('\\]')}\]+|\(${upTo(')')}\)+|@?\{${upTo('}')}\}+`;
const TEXT = String.raw` [^"\n=.-]* `;
const LINE = String.raw`(?:--${TEXT})?--+[->xo]|(?:==${TEXT})?==+[=>xo]|-(?:\.${TEXT})?\.+-[>xo]?|~~~+`;
const ARROW = String.raw`<?(?:${LINE})(?: *\|${upTo('|')}\|)?`;
const KEYWORD = String.raw`(?:graph|flowchart|subgraph|end|direction|style|linkStyle|class|classDef|click|mermaid|accTitle|accDescr)\b`;
// In `x-->a`, the `x` may be the head of an arrow.
const NAME = String.raw`(?!${KEYWORD}|[xo][-=])[\w\p{L}]{1,999}(?:[-.][\w\p{L}]{1,999}){0,99}(?=[\s;[({>]|@\{|--|==|-\.|:::|$)`;
const NODE = String.raw`(${NAME})(?:${SHAPE})?(?::::\w+)?`;

// Mermaid takes a line that names a direction anywhere in it for nothing else.
const FIRST_NODE = new RegExp(String.raw`(?!(?<=\n).*direction\s)([ \t]*)${NODE}`, 'uy');
const NEXT_NODE = new RegExp(String.raw`( +& +| *${ARROW} *)${NODE}`, 'uy');
const WITHOUT_NODES = new RegExp(String.raw`[ \t]*(?:%%.*|${KEYWORD}${upTo('\\n[{')}(?:\[${upTo('\\]')}\])?)`, 'y');
const STATEMENT_END = /[ \t]*[;\n]+/y;

export interface Excess {
  readonly limit: 'nodes' | 'edges';
  readonly offset: number;
}

/** A place by which the chart is sure to have more nodes or edges than `most`. */
export function excessIn(text: string, most: Readonly<Record<Excess['limit'], number>>): Excess | undefined {
  let offset = diagramStart(text, preprocess(text));
  function take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    if (match) offset = pattern.lastIndex;
    return match;
  }
  const names = new Set<string>();
  let edges = 0;
  do {
    if (take(WITHOUT_NODES)) continue;
    // In `a & b --> c & d`, each node after the arrow has an edge from each node before it.
    let [sources, targets] = [0, 0];
    for (let match = take(FIRST_NODE); match; match = take(NEXT_NODE)) {
      const [, joint = '', name = ''] = match;
      if (targets > 0 && joint.trim() !== '&') [sources, targets] = [targets, 0];
      targets++;
      edges += sources;
      if (names.add(name).size > most.nodes) return { limit: 'nodes', offset: match.index + joint.length };
      if (edges > most.edges) return { limit: 'edges', offset: match.index };
    }
  } while (take(STATEMENT_END));
  return undefined;
}
