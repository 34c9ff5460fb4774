import { attributeOrder, misplacedBlock, misspeltKey } from '../languages/at/lint/keys';
import { duplicateField, duplicateSection } from '../languages/at/lint/repeats';
import { PORTABILITY_RULES } from '../languages/at/portability/rules';
import type { Rule } from './rule';
import { badQuorum, bounceBack, emptyPrompt, readBeforeWrite, toolsBothWays, unhandledAction } from './rules/agents';
import { artifactCycle, badImport, badInclude, badParameter } from './rules/composition';
import { badCondition, conditionType, notRunYet, optionalField, unknownField } from './rules/conditions';
import { badReflection, badWeights, loneRace } from './rules/edge-attributes';
import { duplicateEdge, unboundedLoop, unreachableNode, unwiredAgent } from './rules/graph';
import { handOff } from './rules/hand-offs';
import { hookRule } from './rules/hooks';
import { badExample, kindNotInNext } from './rules/instructions';
import { impossibleJoin } from './rules/joins';
import { duplicateDeclaration, duplicateName, reservedName, unknownNode } from './rules/names';
import { newerFieldsRule } from './rules/newer';
import { exposedSecret, twoDefaultProviders, unservedModel } from './rules/providers';
import { impossibleCondition, unroutedValue } from './rules/routing';
import { badSchema, duplicateSchema, unknownSchema, unusedSchema } from './rules/schemas';
import { issuerRule, meteringRule, replayRule, scheduleRule, storeRule } from './rules/sections';
import { badSkip } from './rules/skip';
import { badValue, missingField, unknownReference } from './rules/values';

/** Every rule, under the headings of the rule reference. */
export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  Names: [duplicateName, reservedName, unknownNode, unknownReference, duplicateDeclaration],
  'Keys and values': [badValue, missingField, misspeltKey, misplacedBlock, duplicateField, duplicateSection],
  Conditions: [badCondition, unknownField, conditionType, optionalField, notRunYet, badSkip],
  Routing: [unroutedValue, impossibleCondition, attributeOrder, loneRace, badReflection, badWeights],
  Graph: [unboundedLoop, unwiredAgent, unreachableNode, impossibleJoin, badQuorum, duplicateEdge, readBeforeWrite],
  Schemas: [unknownSchema, duplicateSchema, unusedSchema, badSchema, handOff],
  Nodes: [unhandledAction, emptyPrompt, toolsBothWays, bounceBack, newerFieldsRule],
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
  'Barnum instructions': [kindNotInNext, badExample],
  Portability: PORTABILITY_RULES,
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();
