// Small designs that are inserted into a larger one, wired and with their schemas and conditions.
import { textAt, withValue } from '../../model/entries';
import type { FormatId, Topology } from '../../model/model';
import { NO_FILES } from '../../model/reading';
import { read } from '../read';
import * as at from './at';
import * as barnum from './barnum';

export interface Pattern {
  readonly title: string;
  /** What a run of it does, in one line. */
  readonly summary: string;
  readonly text: string;
  /** For each node, its steps along the flow and beside it, where a layout would not keep the main way straight. */
  readonly grid?: Readonly<Record<string, readonly [along: number, across: number]>>;
}

const PATTERNS: Readonly<Record<FormatId, readonly Pattern[]>> = {
  at: [
    { title: 'Review loop', summary: 'Write, review and revise. A person settles a third no.', text: at.REVIEW_LOOP },
    {
      title: 'Parallel work with a judge',
      summary: 'Three solve one task, and a judge picks the best.',
      text: at.PARALLEL_JUDGE,
    },
    { title: 'Router', summary: 'One agent sends each request to one of three.', text: at.ROUTER },
    { title: 'Approval', summary: 'Nothing is done until a person agrees.', text: at.APPROVAL },
    {
      title: 'Retry with a fallback',
      summary: 'Three tries, then another agent takes over.',
      text: at.RETRY_FALLBACK,
      grid: { 'first-choice': [0, 0], backup: [1, -1], finisher: [2, 0] },
    },
  ],
  barnum: [
    { title: 'Review loop', summary: 'Write, review and revise until it passes.', text: barnum.REVIEW_LOOP },
    { title: 'Router', summary: 'One step sends each request to one of three.', text: barnum.ROUTER },
    { title: 'Approval', summary: 'A step asks a person before anything is done.', text: barnum.APPROVAL },
  ],
};

export const patternsFor = ({ language }: Topology): readonly Pattern[] => PATTERNS[language.id];

/** The pattern as a fragment for `topology`. Its agents get the model that a new agent would, which the providers may limit. */
export function fragmentOf({ text }: Pattern, topology: Topology): Topology {
  const { language } = topology;
  const fragment = read({ format: language.id, text, files: NO_FILES }).topology;
  const model = textAt(language.startingEntries(topology, 'agent'), 'model');
  const nodes = fragment.nodes.map((node) =>
    node.kind === 'agent' ? { ...node, entries: withValue(node.entries, ['model'], model) } : node,
  );
  return { ...fragment, nodes };
}
