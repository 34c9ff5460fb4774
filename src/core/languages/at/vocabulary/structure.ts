// The words of the language that the model holds as more than entries. No form is built from these rows.
import { block, integer, namedBlock, word } from '../../../model/vocabulary/build';
import type { Owner, Row } from '../../../model/rows';

const outputs = block(
  'outputs',
  'The values that conditions can test: a block of fields, or the name of a schema.',
  [],
);

export const STRUCTURE: Partial<Record<Owner, readonly Row[]>> = {
  document: [
    namedBlock('agent', 'A model with instructions and tools.', []),
    namedBlock('action', 'A step that needs no model of its own.', []),
    namedBlock('human', 'A step that waits for a person.', []),
    namedBlock('group', 'Agents that talk until they are done.', []),
    block('orchestrator', 'The model that drives the flow and carries out the actions.', []),
    block('gates', 'Checks between two nodes.', [namedBlock('gate', 'A check that work must pass to go on.', [])]),
    block('flow', 'The edges, one statement to a line: a -> b [when a.field == value, max 3].', []),
    block('schemas', 'Named types.', [namedBlock('schema', 'A named type: one FIELD: TYPE to a line.', [])]),
  ],
  agent: [
    outputs,
    block('input-schema', 'The fields that it must be given.', []),
    block('output-schema', 'The fields that it gives.', []),
  ],
  orchestrator: [outputs],
  edge: [
    word('when', 'The edge is taken only if NODE.FIELD OPERATOR VALUE holds.'),
    integer('max', 'The most times that the edge is taken. Every loop needs one.'),
  ],
};

export const PATTERNS: readonly string[] = `pipeline supervisor blackboard orchestrator-worker debate market-routing
  consensus fan-out event-driven human-gate brain hub`.split(/\s+/);

/** The types of a schema field that are one word, with their help. */
export const TYPE_WORDS: Readonly<Record<string, string>> = {
  string: 'Text.',
  number: 'Any number.',
  integer: 'A whole number.',
  boolean: 'true or false.',
  object: 'An object of any shape.',
  list: 'A list of anything. Compilers know only array of TYPE.',
};
