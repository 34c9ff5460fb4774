import { expect } from 'vitest';
import { detectFormat, read } from '../../document/read';
import { hasSyntaxError } from '../../model/reading';
import { compare } from '../index';
import { subjectOf } from '../report/report';

type Text = string | [text: string, files: Record<string, string>];

export function version(given: Text, label = 'flow') {
  const [text, files] = typeof given === 'string' ? [given, {}] : given;
  const reading = read({ format: detectFormat(undefined, text), text, files: new Map(Object.entries(files)) });
  expect(hasSyntaxError(reading), text).toBe(false);
  return { label, reading };
}

export const compared = (before: Text, after: Text) => compare(version(before, 'old'), version(after, 'new'));

/** One line for each change, with its risk after a `!`. */
export const told = (before: Text, after: Text) =>
  compared(before, after).changes.map(
    (change) => `${change.change} ${subjectOf(change)}${change.risk ? ` ! ${change.risk}` : ''}`,
  );

/** A topology with this body, in which `;` is a line break. */
export const at = (body: string) => `topology t : [pipeline] {\n${body.replaceAll(';', '\n')}\n}\n`;
