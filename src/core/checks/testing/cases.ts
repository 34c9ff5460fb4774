import { expect } from 'vitest';
import type { Reading } from '../../model/reading';
import { readText } from '../../testing/edit';
import { slice } from '../../base/text/edit';
import type { Finding } from '../../model/finding';
import { check } from '../../document/check';
import { fixed } from './findings';

/** A text in which a rule fires. In `text`, `;` ends a line and «» mark the span of the rule's first finding. */
export interface Case {
  readonly rule: string;
  readonly text: string;
  /** Part of the message. */
  readonly says?: string;
  readonly code?: string;
  /** Part of the text after the first fix, with white space squeezed. Without it, there must be no fix. */
  readonly mended?: string;
  readonly files?: Record<string, string>;
}

export const agents = (...names: string[]) => names.map((name) => `agent ${name} {;model: sonnet;}`).join(';');
export const agent = (name: string, body: string) => `agent ${name} {;model: sonnet;${body};}`;
export const flow = (...lines: string[]) => `flow {;${lines.join(';')};}`;
export const topology = (...items: string[]) =>
  `topology t : [pipeline] {;meta {;version: "1.0.0";};${items.join(';')};};`;

export const sourceOf = (text: string) => text.replaceAll(';', '\n').replaceAll(/[«»]/g, '');
export const findingsIn = (text: string) => check(readText(sourceOf(text)));
const squeezed = (text: string) => text.replaceAll(/[\s;]+/g, ' ');

/** Applies each fix of a finding, and sees the finding go and no new error come. */
export function expectFixesWork(reading: Reading, finding: Finding, before = check(reading)) {
  const kind = ({ rule, code }: Finding) => `${rule} ${code}`;
  const count = (all: readonly Finding[], wanted: Finding) =>
    all.filter((other) => kind(other) === kind(wanted)).length;
  for (const fix of finding.fixes ?? []) {
    const after = check(fixed(reading, fix));
    const isSame = ({ message }: Finding) => message === finding.message;
    const context = `"${fix.title}" for "${finding.message}"`;
    expect(after.filter(isSame).length, context).toBeLessThan(before.filter(isSame).length);
    // Once its path is mended an import is looked for, and these texts come without their files.
    const errors = after.filter(({ severity, rule }) => severity === 'error' && rule !== 'missing-import');
    const fresh = errors.filter((other) => count(after, other) > count(before, other));
    expect(
      fresh.map(({ message }) => message),
      context,
    ).toEqual([]);
  }
}

/** Also tries the text with CRLF line ends and a byte-order mark. */
export function expectCase({ rule, text, says = '', code, mended, files }: Case) {
  for (const dress of [(plain: string) => plain, (plain: string) => `\uFEFF${plain.replaceAll('\n', '\r\n')}`]) {
    const marked = dress(text.replaceAll(';', '\n'));
    const reading = readText(sourceOf(marked), files);
    const all = check(reading);
    const finding = all.find((candidate) => candidate.rule === rule);
    expect(finding, `among ${all.map(({ message }) => message).join('\n')}`).toBeDefined();
    if (!finding) return;
    expect(all.filter((other) => other.rule === 'syntax' || other.rule === 'check-failed')).toEqual([]);
    expect(slice(reading.source.text, finding.span)).toBe(/«(.*)»/s.exec(marked)?.[1]);
    expect(finding.span.from).toBe(marked.indexOf('«'));
    expect(finding.message).toContain(says);
    expect(finding.code).toBe(code ?? null);
    expect(finding.fixes !== undefined).toBe(mended !== undefined);
    if (!finding.fixes) continue;
    const after = fixed(reading, finding.fixes[0]).source.text;
    expect(squeezed(after)).toContain(squeezed(mended ?? ''));
    if (marked.includes('\r')) expect(after).not.toMatch(/(?<!\r)\n/);
    expectFixesWork(reading, finding, all);
  }
}
