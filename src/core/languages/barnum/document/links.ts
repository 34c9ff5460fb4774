import type { ReaderFinding, ReaderRuleId } from '../../../model/finding';
import { LimitExceeded } from '../../../base/limits';
import { applyEdits } from '../../../base/text/edit';
import type { Json } from '../../../model/json';
import type { Location } from '../../../model/place';
import { linkPath, type Source } from '../../../model/reading';
import type { Step } from '../config';
import { Patcher } from '../../../model/json5/patch';
import { printJsonFile } from '../../../model/json5/print';
import { childAt, isTree, parseJson, type JsonNode, type JsonTree } from '../../../model/json5/tree';
import type { JsonSyntaxError } from '../../../model/json5/errors';

const parsedByFiles = new WeakMap<Source['files'], Map<string, JsonTree | JsonSyntaxError>>();

/** Many steps may link one schema, so each file is parsed once. */
export function parseLinked(files: Source['files'], text: string): JsonTree | JsonSyntaxError {
  const cache = parsedByFiles.get(files) ?? new Map<string, JsonTree | JsonSyntaxError>();
  parsedByFiles.set(files, cache);
  try {
    const parsed = cache.get(text) ?? parseJson(text, { strict: true });
    cache.set(text, parsed);
    return parsed;
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    return { message: error.message, span: { from: error.offset, to: error.offset } };
  }
}

/** Reads in the files that a step links. */
export function followLinks(step: Step, node: JsonNode, { files }: Source): { step: Step; findings: ReaderFinding[] } {
  const findings: ReaderFinding[] = [];
  if (step.instructionsLink === undefined && step.schemaLink === undefined) return { step, findings };
  const report = (rule: ReaderRuleId, message: string, path: string[], elsewhere?: Location): void => {
    const { from, to } = childAt(node, ...path, 'link')?.node ?? node;
    findings.push({
      rule,
      code: null,
      severity: 'error',
      message,
      span: { from, to },
      ...(elsewhere && { elsewhere }),
    });
  };
  const open = (link: string | undefined, ...path: string[]): string | undefined => {
    const text = link === undefined ? undefined : files.get(linkPath(link));
    if (link !== undefined && text === undefined) report('missing-link', `The linked file "${link}" is missing.`, path);
    return text;
  };
  const instructions = open(step.instructionsLink, 'action', 'instructions') ?? step.instructions;
  const text = open(step.schemaLink, 'value_schema');
  if (text === undefined) return { step: { ...step, instructions }, findings };
  const parsed = parseLinked(files, text);
  if (isTree(parsed)) return { step: { ...step, instructions, schema: parsed.root.value }, findings };
  const elsewhere = { file: linkPath(step.schemaLink ?? ''), span: parsed.span };
  report('linked-syntax', `A linked schema must be strict JSON. ${parsed.message}`, ['value_schema'], elsewhere);
  return { step: { ...step, instructions }, findings };
}

export const linksOf = ({ schemaLink, instructionsLink }: Step): string[] =>
  [schemaLink, instructionsLink].flatMap((link) => (link === undefined ? [] : [linkPath(link)]));

/** A file with a syntax error is left as it is, since writing over it would lose what it holds. */
function schemaText(files: Source['files'], old: string | undefined, schema: Json): string {
  if (old === undefined) return printJsonFile(schema);
  const tree = parseLinked(files, old);
  return isTree(tree) ? applyEdits(old, new Patcher(tree).value(tree.root, schema)) : old;
}

/** The files, changed to hold what the steps link. The same map comes back when nothing changes. */
export function writeLinked(files: Source['files'], steps: Iterable<Step>): Source['files'] {
  const changed = new Map<string, string>();
  const write = (link: string | undefined, textFor: (old: string | undefined) => string | undefined): void => {
    if (link === undefined) return;
    const old = files.get(linkPath(link));
    const text = textFor(old);
    if (text !== undefined && text !== old) changed.set(linkPath(link), text);
  };
  for (const { instructions, instructionsLink, schema, schemaLink } of steps) {
    write(instructionsLink, (old) => instructions ?? (old && ''));
    write(schemaLink, (old) => (schema === undefined ? undefined : schemaText(files, old, schema)));
  }
  return changed.size > 0 ? new Map([...files, ...changed]) : files;
}
