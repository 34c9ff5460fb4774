import type { RuleSet } from '../../../checks/rule';
import { badCondition, conditionType, optionalField, unknownField } from '../../../checks/rules/conditions';
import { duplicateEdge, unreachableNode } from '../../../checks/rules/graph';
import { duplicateName, unknownNode } from '../../../checks/rules/names';
import { impossibleCondition } from '../../../checks/rules/routing';
import { badSchema } from '../../../checks/rules/schemas';
import { unknownReference } from '../../../checks/rules/values';
import { otherQuotes } from '../../../checks/rules/quotes';
import { endlessRetries } from './retries';
import { ignoredByScript } from './command-edges';
import { badExample, kindNotInNext } from './instructions';

export const BARNUM_RULES: RuleSet = {
  ofReader: [
    {
      id: 'shape',
      severity: 'error',
      summary:
        'A key is unknown, repeated or missing, its value has the wrong type, or Barnum cannot parse a string or number.',
    },
    { id: 'linked-syntax', severity: 'error', summary: 'A linked schema is not strict JSON.' },
    {
      id: 'option-cast',
      severity: 'warning',
      summary: 'An option is negative or a fraction, which Barnum casts without a word.',
    },
    {
      id: 'generated-out-of-date',
      severity: 'warning',
      summary: 'A generated paragraph, schema or script no longer matches the design.',
    },
    {
      id: 'linked-instructions',
      severity: 'warning',
      summary: 'A condition or bound cannot be stated, since the instructions are in a linked file.',
    },
  ],
  groups: {
    Names: [duplicateName, unknownNode, unknownReference],
    Conditions: [badCondition, unknownField, conditionType, optionalField, otherQuotes],
    Routing: [ignoredByScript, impossibleCondition],
    Graph: [unreachableNode, duplicateEdge],
    Schemas: [badSchema],
    Sections: [endlessRetries],
    'Barnum instructions': [kindNotInNext, badExample],
  },
  towardsPortable: [],
};
