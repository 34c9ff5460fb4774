import type { ReaderFinding } from '../../../model/finding';
import { member, type Json } from '../../../model/json';

// From 0.3 on, Barnum is another product: a workflow is a TypeScript program, which is run as a JSON tree.

const IMPORT = /^(?:import\b[^\n]*|\s*\}\s*)from\s*["']@barnum\/barnum\b/m;

export const isWorkflowProgram = (text: string): boolean => IMPORT.test(text);

export const isWorkflowTree = (root: Json): boolean =>
  member(root, 'steps') === undefined && typeof member(member(root, 'workflow'), 'kind') === 'string';

export const laterVersionFinding = (rule: 'syntax' | 'shape', form: string): ReaderFinding => ({
  rule,
  code: null,
  severity: 'error',
  message: `This is ${form} for Barnum 0.3 or later, which has no steps. Only the configs of Barnum 0.2 can be opened.`,
  span: { from: 0, to: 1 },
});
