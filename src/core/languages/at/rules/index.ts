import { attributeOrder, misplacedBlock, misspeltKey } from '../lint/keys';
import { duplicateField, duplicateSection } from '../lint/repeats';
import { PORTABILITY_RULES } from '../portability/rules';
import type { RuleSet } from '../../../checks/rule';
import { sharedLine } from '../portability/layout';
import { badQuorum, bounceBack, emptyPrompt, readBeforeWrite, toolsBothWays, unhandledAction } from './agents';
import { artifactCycle, badImport, badInclude, badParameter } from './composition';
import { badCondition, conditionType, notRunYet, optionalField, unknownField } from '../../../checks/rules/conditions';
import { badReflection, badWeights, loneRace } from './edge-attributes';
import { duplicateEdge, unboundedLoop, unreachableNode, unwiredAgent } from '../../../checks/rules/graph';
import { handOff } from './hand-offs';
import { hookRule } from './hooks';
import { impossibleJoin } from './joins';
import { duplicateName, unknownNode } from '../../../checks/rules/names';
import { conflictingFields } from './conflicting-fields';
import { exposedSecret, twoDefaultProviders, unservedModel } from './providers';
import { impossibleCondition, unroutedValue } from '../../../checks/rules/routing';
import { badSchema, duplicateSchema, unknownSchema, unusedSchema } from '../../../checks/rules/schemas';
import { issuerRule, meteringRule, replayRule, scheduleRule, storeRule } from './sections';
import { badSkip } from './skip';
import { badValue, missingField, unknownReference } from '../../../checks/rules/values';
import { duplicateDeclaration, reservedName } from './names';
import { otherQuotes } from '../../../checks/rules/quotes';
import { withoutConsequences } from './broken-text';
import { outputsDiffer } from './output-twins';
import { spentBound } from './spent-bound';

const GROUPS: RuleSet['groups'] = {
  Names: [duplicateName, reservedName, unknownNode, unknownReference, duplicateDeclaration],
  'Keys and values': [badValue, missingField, misspeltKey, misplacedBlock, duplicateField, duplicateSection],
  Conditions: [badCondition, unknownField, conditionType, optionalField, notRunYet, badSkip, otherQuotes],
  Routing: [unroutedValue, impossibleCondition, attributeOrder, loneRace, badReflection, badWeights],
  Graph: [
    unboundedLoop,
    spentBound,
    unwiredAgent,
    unreachableNode,
    impossibleJoin,
    badQuorum,
    duplicateEdge,
    readBeforeWrite,
  ],
  Schemas: [unknownSchema, duplicateSchema, unusedSchema, badSchema, outputsDiffer, handOff],
  Nodes: [unhandledAction, emptyPrompt, toolsBothWays, bounceBack, conflictingFields],
  Sections: [
    twoDefaultProviders,
    unservedModel,
    issuerRule,
    exposedSecret,
    hookRule,
    scheduleRule,
    meteringRule,
    replayRule,
    storeRule,
    artifactCycle,
    badImport,
    badInclude,
    badParameter,
  ],
  Portability: PORTABILITY_RULES,
};

export const AT_RULES: RuleSet = {
  ofReader: [
    { id: 'missing-root', severity: 'error', summary: 'There is no `topology` or `fragment` block.' },
    {
      id: 'include-cycle',
      severity: 'error',
      summary: 'A file includes itself, directly or through others.',
      codes: ['V8'],
    },
  ],
  groups: GROUPS,
  withoutConsequences,
  // Keys are mended once each stands on a line of its own.
  towardsPortable: PORTABILITY_RULES.flatMap((rule) =>
    rule === sharedLine ? [rule, misplacedBlock, misspeltKey] : rule,
  ),
};
