import type { GeneratedPart } from '../../../model/exchange';
import { slice, type Span } from '../../../base/text/edit';
import { objectIn, stringIn } from '../../../carried/json';
import type { Json } from '../../../model/json';
import { childAt, type Child } from '../../../model/json5/tree';
import { nodeAt } from '../../../model/lookup';
import type { BarnumDocument } from '../document';
import { HAND_OFF_HEADING } from '../generated/instructions';

/** What is said of each kind of generated text, on hover and when an edit of it is refused. */
export const ORIGINS = {
  opening: 'This paragraph is generated. Only the role, description or list items in it can be edited here.',
  handOff: 'This part is generated from the edges. Edit "next", or write your own text before or after it.',
  value_schema:
    "This schema is generated from the outputs and conditions that lead here. Change those, or the node's input.",
  script: "This script is generated from the node's commands and edges. Change those.",
  forwarding: 'A gate passes its tasks on to the step that it guards. Edit the "next" that leads to the gate instead.',
  step: 'This whole step is generated from the flow. Change the nodes and edges that it stands for.',
} as const;

/** The span of as many lines as the stamp counts, inside a string literal that starts at `offset`. */
function stampedLines(literal: string, offset: number, from: number, stamp: string): Span {
  const breaks = [...literal.slice(from).matchAll(/\\./g)].filter(([escape]) => escape === '\\n');
  const end = breaks[Number.parseInt(stamp) - 1]?.index;
  return { from: offset + from, to: offset + (end === undefined ? literal.length - 1 : from + end) };
}

function spansIn(text: string, { node }: Child, stamps: Json | undefined): [keyof typeof ORIGINS, Span | undefined][] {
  const inline = childAt(node, 'action', 'instructions', 'inline')?.node;
  const literal = inline ? slice(text, inline) : '';
  const paragraph = (part: string, from: number): Span | undefined => {
    const stamp = stringIn(stamps, part);
    return inline && stamp && from > 0 ? stampedLines(literal, inline.from, from, stamp) : undefined;
  };
  return [
    ['opening', paragraph('opening', 1)],
    ['handOff', paragraph('handOff', literal.lastIndexOf(HAND_OFF_HEADING))],
    ['value_schema', stringIn(stamps, 'value_schema') ? childAt(node, 'value_schema')?.node : undefined],
    ['script', stringIn(stamps, 'script') ? childAt(node, 'action', 'script')?.node : undefined],
  ];
}

export function generatedParts({ source, steps, topology }: BarnumDocument): GeneratedPart[] {
  return [...steps].flatMap(([key, { step, child }]) => {
    const spans = nodeAt(topology, key)
      ? spansIn(source.text, child, objectIn(step.carried, 'generated'))
      : [['step', child] as const];
    return spans.flatMap(([part, span]) =>
      span ? [{ span: { from: span.from, to: span.to }, origin: ORIGINS[part] }] : [],
    );
  });
}
