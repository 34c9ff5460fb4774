import type { Rule } from '../../../checks/rule';
import { unknownKey } from '../lint/keys';
import { conditionSpelling, flowSpelling, joinOnEdge } from './flow';
import { lateBrace, longGap, sharedLine } from './layout';
import { coveredWithoutEquals, undeclaredOutput } from './outputs';
import { commentInValue, loneBrace, promptForm, structureInProse } from './prose';
import { manualSpelling, missingVersion, rootForm } from './root';
import { schemaKeyword, schemaReference, typeSpelling } from './schemas';
import { hookScope, shadowedBlock } from './shadows';
import { droppedKey, ignoredField, listSpelling, quotedWord } from './values';

/** In the order in which their fixes are best applied: the shape of the text first, and what depends on order last. */
export const PORTABILITY_RULES: readonly Rule[] = [
  rootForm,
  lateBrace,
  sharedLine,
  longGap,
  unknownKey,
  manualSpelling,
  missingVersion,
  loneBrace,
  promptForm,
  commentInValue,
  quotedWord,
  listSpelling,
  ignoredField,
  schemaKeyword,
  droppedKey,
  typeSpelling,
  schemaReference,
  flowSpelling,
  joinOnEdge,
  undeclaredOutput,
  coveredWithoutEquals,
  conditionSpelling,
  structureInProse,
  hookScope,
  shadowedBlock,
];
