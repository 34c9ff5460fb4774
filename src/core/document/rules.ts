// The rules run Ajv, so they are no part of `Language`: in the page, only a worker may import them.
import type { RuleSet } from '../checks/rule';
import { AT_RULES } from '../languages/at/rules';
import { BARNUM_RULES } from '../languages/barnum/rules';
import type { Language } from '../model/language';
import type { FormatId } from '../model/model';

const RULE_SETS: Readonly<Record<FormatId, RuleSet>> = { at: AT_RULES, barnum: BARNUM_RULES };

export const ruleSetOf = ({ id }: Language): RuleSet => RULE_SETS[id];
