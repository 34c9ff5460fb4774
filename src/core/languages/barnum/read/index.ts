import type { ReaderFinding } from '../../../model/finding';
import { isJsonArray, isJsonObject, member } from '../../../model/json';
import { emptyTopology } from '../../../model/model';
import type { Reading, Source } from '../../../model/reading';
import type { Language } from '../../../model/language';
import { withNotes } from '../../../model/notes/read';
import { commentaryOf } from './commentary';
import { carriedFindings, outdatedParts } from './carried-findings';
import type { LoweredConfig } from '../carried/lower';
import { lowerFor, openDocument, type BarnumDocument } from '../document';
import { ROUTING_FILES, routingFindings } from '../document/routes';
import { linksOf } from '../document/links';
import { isWorkflowProgram, isWorkflowTree, laterVersionFinding } from './later-versions';
import { elementAt, locate } from './locate';
import { shapeFindings } from './shape';
import { sizeWatcher } from './size';
import type { JsonSyntaxError } from '../../../model/json5/errors';
import { missingBracket } from '../../../model/json5/missing-bracket';
import { isTree, parseJson, type JsonTree } from '../../../model/json5/tree';
import { writeBarnum } from '../write';
import { locateInSchema } from './locate-inside';

function unreadable(source: Source, language: Language, findings: readonly ReaderFinding[]): Reading {
  return {
    source,
    topology: emptyTopology(language),
    findings,
    unreadable: true,
    links: [],
    locate: () => ({ from: 0, to: 0 }),
    elementAt: () => undefined,
    write: () => source,
  };
}

/** The last tree that could be parsed, as of each reading. It outlasts the syntax errors of half-typed text. */
const lastTrees = new WeakMap<Reading, JsonTree>();

/** The tree of a reading's main text, which is parsed again only if the reading was not made from it. */
export function treeOf(reading: Reading): JsonTree | undefined {
  const known = lastTrees.get(reading);
  const tree = known?.text === reading.source.text ? known : parseJson(reading.source.text);
  return isTree(tree) ? tree : undefined;
}

const documents = new WeakMap<Reading, BarnumDocument>();

/** The config that a reading stands for, which likewise is opened again only if the reading was not made from it. */
export function documentOf(reading: Reading): BarnumDocument | undefined {
  const tree = reading.unreadable || documents.has(reading) ? undefined : treeOf(reading);
  if (tree) documents.set(reading, openDocument(reading.source, reading.topology.language, tree));
  return documents.get(reading);
}

interface ReadOptions {
  /** Gives the topology that Barnum runs, generated parts included. It is not for writing. */
  readonly ignoreCarried?: boolean;
  readonly earlier?: Reading;
}

export function readBarnum(
  source: Source,
  language: Language,
  { ignoreCarried = false, earlier }: ReadOptions = {},
): Reading {
  const earlierTree = earlier && lastTrees.get(earlier);
  const tree = parseJson(source.text, { watch: sizeWatcher(source.text), earlier: earlierTree });
  const reading = isTree(tree)
    ? readTree(source, language, tree, ignoreCarried)
    : unreadable(source, language, [
        isWorkflowProgram(source.text)
          ? laterVersionFinding('syntax', 'a TypeScript workflow')
          : syntaxFinding(source.text, tree),
      ]);
  const lastTree = isTree(tree) ? tree : earlierTree;
  if (lastTree) lastTrees.set(reading, lastTree);
  return reading;
}

function syntaxFinding(text: string, error: JsonSyntaxError): ReaderFinding {
  const finding = { rule: 'syntax', code: null, severity: 'error', ...error } as const;
  const missing = missingBracket(text);
  if (!missing) return finding;
  const { bracket, lone, edit } = missing;
  return {
    ...finding,
    message: `This "${text.charAt(lone.from)}" is never ${'}]'.includes(bracket) ? 'closed' : 'opened'}.`,
    span: lone,
    fixes: [{ title: `Add the missing "${bracket}"`, edits: [edit] }],
  };
}

function readTree(source: Source, language: Language, tree: JsonTree, ignoreCarried: boolean): Reading {
  if (isWorkflowTree(tree.root.value))
    return unreadable(source, language, [laterVersionFinding('shape', 'a workflow tree')]);
  const list = member(tree.root.value, 'steps') ?? [];
  if (!isJsonObject(tree.root.value) || !isJsonArray(list)) return unreadable(source, language, shapeFindings(tree));

  const document = openDocument(source, language, tree, { ignoreCarried });
  let lowered: LoweredConfig | undefined;
  const current = (): LoweredConfig => (lowered ??= lowerFor(document, document.topology));
  const isFolder = document.routesStamp !== undefined;
  const steps = [...document.steps];
  let next = 0;
  const shape = shapeFindings(tree)
    .toSorted((a, b) => a.span.from - b.span.from)
    .map((finding) => {
      while ((steps[next]?.[1].child.to ?? Infinity) <= finding.span.from) next++;
      const [key, found] = steps[next] ?? [];
      return found && found.child.from <= finding.span.from ? { ...finding, key, node: found.step.name } : finding;
    });
  const reading: Reading = {
    source,
    topology: document.topology,
    findings: [
      ...shape,
      ...document.linkFindings,
      ...(isFolder ? routingFindings(document, current()) : carriedFindings(document)),
    ],
    outdatedParts: isFolder ? undefined : () => outdatedParts(document, current),
    unreadable: false,
    links: [...new Set(steps.flatMap(([, { step }]) => linksOf(step))), ...(isFolder ? ROUTING_FILES : [])],
    runsAsDesigned: isFolder,
    locate: (place) => locate(document, place),
    locateInSchema: (address) => locateInSchema(document, address),
    elementAt: (offset) => elementAt(document, offset),
    write: (topology) => writeBarnum(document, current(), topology),
  };
  const noted = withNotes(reading, commentaryOf(document));
  if (!ignoreCarried) documents.set(noted, document);
  return noted;
}
