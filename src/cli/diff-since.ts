import { existsSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { counted } from '@core/base/text/wording';
import { compare, summaryOf, type Comparison, type Version } from '@core/diff';
import { asCode, LONGEST_COMMENT, printMarkdown } from '@core/diff/report/markdown';
import { changeRecords } from '@core/diff/report/report';
import { reportLines } from '@core/diff/report/text';
import { linksTooMuch, TOO_MANY_COPIES } from '@core/document/convert/copies';
import { read } from '@core/document/read';
import { pictureOfChanges } from '@core/exports/mermaid/changes';
import { hasSyntaxError, NO_FILES, syntaxErrors } from '@core/model/reading';
import { changedDocuments, versionOf, type ChangedDocument, type DocumentVersion } from './changed-documents';
import { exitCodeFor, reportOf, type DiffOptions } from './diff';
import { explained, realTarget } from './disk';
import { printFindings } from './findings';
import { isFolder, reportUnreadable } from './folders';
import { commitTree } from './repository/commit-tree';
import { diskTree } from './repository/disk-tree';
import { commitOf, forkPoint, topOfRepository } from './repository/git';
import { asJson, asLines, EXIT, Failure, type ExitCode, type Terminal } from './terminal';

/** What a branch did to one document. */
interface FileChange {
  readonly change: 'added' | 'removed' | 'renamed' | 'changed';
  readonly file: string;
  readonly oldFile: string | null;
  /** Undefined if the new version cannot be read in full. */
  readonly comparison: Comparison | undefined;
}

/** What stands for the version that an added or a removed document does not have. */
function nothingLike({ reading }: DocumentVersion): Version {
  const { id, files } = reading.topology.language;
  return { label: 'no file', reading: read({ format: id, text: files.blankSnippet, files: NO_FILES }) };
}

function isComparable({ path, reading }: DocumentVersion, terminal: Terminal): boolean {
  // What a syntax error hides would pass for removed, or worse, for unchanged.
  const isBroken = reading.unreadable || hasSyntaxError(reading);
  if (!isBroken && !linksTooMuch(reading)) return true;
  terminal.err(printFindings(path, reading, reading.unreadable ? reading.findings : syntaxErrors(reading)));
  terminal.err(asLines([`Cannot compare ${path}. ${isBroken ? 'It cannot be read in full.' : TOO_MANY_COPIES}`]));
  return false;
}

function fileChanges({ old, now }: ChangedDocument, revision: string, terminal: Terminal): FileChange[] {
  const known = now ?? old;
  if (!known) return [];
  const change = !old ? 'added' : !now ? 'removed' : old.path === now.path ? 'changed' : 'renamed';
  const whole = { change, file: known.path, oldFile: old?.path ?? null } as const;
  // A broken old version gives only a caveat, or the branch that mends it could never pass.
  const mustBeSound = [now, old && linksTooMuch(old.reading) ? old : undefined].filter((one) => one !== undefined);
  if (!mustBeSound.every((one) => isComparable(one, terminal))) return [{ ...whole, comparison: undefined }];
  const compared = compare(
    old ? { label: `${revision}:${old.path}`, reading: old.reading } : nothingLike(known),
    now ? { label: now.path, reading: now.reading } : nothingLike(known),
  );
  // The name and patterns of a file that came or went say nothing that its heading does not.
  const changes = compared.changes.filter(({ element }) => (old && now) || element !== 'topology');
  const comparison = { ...compared, changes };
  terminal.err(asLines(comparison.caveats.map((caveat) => `warning: ${caveat}`)));
  const isUnchanged = change === 'changed' && comparison.changes.length + comparison.caveats.length === 0;
  return isUnchanged ? [] : [{ ...whole, comparison }];
}

function recordsOf({ change, file, oldFile, comparison }: FileChange): object[] {
  const after = change === 'removed' ? null : file;
  const ofFile = { change, element: `file ${file}`, field: null, before: oldFile, after, risk: null };
  return [
    ...(change === 'changed' ? [] : [{ ...ofFile, oldLine: null, newLine: null }]),
    ...(comparison ? changeRecords(comparison) : []),
  ].map((record) => ({ file, oldFile, ...record }));
}

function summaryOfFiles(files: readonly FileChange[], revision: string): string {
  const changes = files.flatMap(({ comparison }) => comparison?.changes ?? []);
  const unread = files.filter(({ comparison }) => !comparison).length;
  if (files.length === 0) return `No change in meaning since ${revision}`;
  const meaning = unread > 0 && changes.length === 0 ? [] : [summaryOf(changes).toLowerCase()];
  const parts = [...meaning, ...(unread > 0 ? [`${unread} not compared`] : [])];
  return `${counted(files.length, 'file')} since ${revision}: ${parts.join('; ')}`;
}

const whatHappened = ({ change, oldFile }: FileChange, spell: (path: string) => string = String): string =>
  change === 'renamed' ? `renamed from ${spell(oldFile ?? '')}` : change;

const NOT_COMPARED = 'It cannot be read in full, so it was not compared.';

const textLines = (one: FileChange): string[] => [
  `${one.file} (${whatHappened(one)})`,
  ...(one.comparison ? reportLines(reportOf(one.comparison)) : [NOT_COMPARED]).map((line) => `  ${line}`.trimEnd()),
  '',
];

/** With less room than this, a file's section would say nothing but its name. */
const SHORTEST_SECTION = 2000;

function markdownOf(files: readonly FileChange[], revision: string): string {
  const isRisky = ({ comparison }: FileChange): boolean => comparison?.changes.some(({ risk }) => risk) ?? true;
  const sections = [`# ${summaryOfFiles(files, asCode(revision))}\n`];
  let room = LONGEST_COMMENT;
  // The risky files come first, since the end may have to go.
  for (const [index, one] of files.toSorted((a, b) => Number(isRisky(b)) - Number(isRisky(a))).entries()) {
    const left = files.length - index;
    if (room < SHORTEST_SECTION) {
      sections.push(
        `_There is no room for ${counted(left, 'more file')}. Give \`diff --since\` a path to see them._\n`,
      );
      break;
    }
    const { comparison } = one;
    const title = `${asCode(one.file)} (${whatHappened(one, asCode)})`;
    const longest = Math.max(SHORTEST_SECTION, room / Math.min(left, 4));
    const section = comparison
      ? printMarkdown(reportOf(comparison), { title, longest, picture: pictureOfChanges(comparison) })
      : `## ${title}\n\n> ⚠️ ${NOT_COMPARED}\n`;
    sections.push(section);
    room -= section.length;
  }
  return sections.join('\n');
}

/** A branch may have removed the folder that it is asked about. */
const nearestFolder = (path: string): string => (isFolder(path) ? path : nearestFolder(dirname(path)));

export async function diffSince(
  revision: string,
  path: string,
  options: DiffOptions,
  terminal: Terminal,
): Promise<ExitCode> {
  const target = await explained(`Cannot read ${path}`, realTarget(resolve(path)));
  const top = await explained(`Cannot compare ${path} with ${revision}`, topOfRepository(nearestFolder(target)));
  const commit = await commitOf(top, revision);
  const start = await forkPoint(top, commit);
  if (start === undefined)
    terminal.err(
      asLines([
        `warning: Git finds no commit that ${revision} and HEAD share, as in a shallow clone. So what changed in ${revision} since then shows too, reversed.`,
      ]),
    );

  const scope = relative(top, target).replaceAll(sep, '/');
  const wanted = (file: string): boolean => scope === '' || file === scope || file.startsWith(`${scope}/`);
  const reading = Promise.all([commitTree(top, start ?? commit).then(versionOf), versionOf(diskTree(top))]);
  const [before, after] = await explained(`Cannot read ${top}`, reading);
  if (!existsSync(target) && ![...before.documents.texts.keys()].some(wanted))
    throw new Failure(`There is no ${path}, neither now nor in ${revision}.`);
  const unreadable = new Map([...after.documents.unreadable].filter(([file]) => wanted(file)));
  const hasUnread =
    reportUnreadable({ ...after.documents, unreadable }, String, terminal) ||
    [...unreadable.keys()].some((file) => before.documents.texts.has(file));

  const files = (await changedDocuments(before, after, wanted)).flatMap((one) => fileChanges(one, revision, terminal));
  if (options.json) terminal.out(asJson(files.flatMap(recordsOf)));
  else if (options.markdown) terminal.out(markdownOf(files, revision));
  else terminal.out(asLines([...files.flatMap(textLines), `${summaryOfFiles(files, revision)}.`]));
  if (hasUnread || files.some(({ comparison }) => !comparison)) return EXIT.misuse;
  const changes = files.flatMap(({ change, comparison }) => [
    ...(change === 'changed' ? [] : [{ risk: null }]),
    ...(comparison?.changes ?? []),
  ]);
  return exitCodeFor(changes, options);
}
