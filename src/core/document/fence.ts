// A chat puts a Markdown fence around code, and people copy it along.
import type { Span } from '../base/text/edit';
import { BOM } from '../base/text/lines';
import type { ReaderFinding } from '../model/finding';
import { syntaxErrors, type Reading } from '../model/reading';

const FENCE_LINE = /^[ \t\uFEFF]*(?:`{3,}|~{3,})[^\r\n`]*(?:\r?\n|$)/gm;
// Words around the code may show a value such as {}, but that is within a line, and closed on it.
const OPENS_CODE = /^[ \t]*\{|\{[^{}\n]*$/m;
const CLOSES_CODE = /^[^{}\r\n]*\}/gm;

interface Fenced extends Span {
  /** The first line of the fence. */
  readonly mark: Span;
}

/** What is inside a fence around the whole document. Words may stand outside it, and one of its lines may be missing. */
export function fencedIn(text: string): Fenced | undefined {
  if (!text.includes('```') && !text.includes('~~~')) return undefined;
  const lines = [...text.matchAll(FENCE_LINE)].map(({ 0: line, index }) => ({ from: index, to: index + line.length }));
  // A fence between the document's braces is part of it, as one in a prompt is. Other fences hold a command or the like.
  const start = [text.search(OPENS_CODE), text.indexOf('{'), lines[0]?.to ?? 0].find((offset) => offset >= 0) ?? 0;
  const end = Math.max(start, [...text.matchAll(CLOSES_CODE)].at(-1)?.index ?? 0);
  const opening = lines.findLast(({ to }) => to <= start);
  const closing = (opening ? lines : lines.slice(-1)).find(({ from }) => from >= end);
  const first = opening ?? closing;
  if (!first) return undefined;
  const mark = { from: first.from, to: first.from + text.slice(first.from, first.to).trimEnd().length };
  return { from: opening?.to ?? 0, to: closing?.from ?? text.length, mark };
}

/** The reading with one finding that names the fence, in place of the syntax errors that it causes. */
export function namingFence(reading: Reading): Reading {
  const { text } = reading.source;
  const fenced = syntaxErrors(reading).length > 0 ? fencedIn(text) : undefined;
  const isCaused = ({ rule, span }: ReaderFinding): boolean =>
    rule === 'syntax' && !!fenced && (span.from < fenced.from || span.from >= fenced.to);
  if (!fenced || !reading.findings.some(isCaused)) return reading;
  const start = Number(text.startsWith(BOM));
  const outside = [
    { from: start, to: Math.max(start, fenced.from), insert: '' },
    { from: fenced.to, to: text.length, insert: '' },
  ];
  const hasWords = outside.some(({ from, to }) => text.slice(from, to).replace(FENCE_LINE, '').trim() !== '');
  const finding: ReaderFinding = {
    rule: 'syntax',
    code: null,
    severity: 'error',
    message: 'This is a Markdown code fence, as a chat puts around code. It is no part of the file.',
    span: fenced.mark,
    fixes: [{ title: hasWords ? 'Remove the fence and the words outside it' : 'Remove the fence', edits: outside }],
  };
  return { ...reading, findings: [finding, ...reading.findings.filter((other) => !isCaused(other))] };
}
