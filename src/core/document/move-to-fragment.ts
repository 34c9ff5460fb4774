import { slice } from '../base/text/edit';
import { startingNodes } from '../meaning/start';
import { refuse, type Refusal } from '../model/command';
import { firstDifference } from '../model/equal';
import { edgesFrom } from '../model/lookup';
import type { ElementKey } from '../model/model';
import { firstNoteDifference } from '../model/notes';
import { hasSyntaxError, linkPath, NO_FILES, type Reading, type Source } from '../model/reading';
import { documentNameFor, fileNameFor } from './file-names';
import { read } from './read';

function commentsIn({ format }: Source, text: string): string[] {
  const reading = read({ format, text, files: NO_FILES });
  return reading.topology.language.editor.outline(reading).comments.map((span) => slice(text, span).trim());
}

/** What the move would change, besides where things are written. */
function lossIn(before: Reading, source: Source, file: string): string | undefined {
  const after = read(source);
  const sections = after.topology.sections.filter(
    ({ key, name }) => key !== 'include' || linkPath(name ?? '') !== file,
  );
  const difference = hasSyntaxError(after)
    ? 'the text'
    : (firstDifference(before.topology, { ...after.topology, sections }) ??
      firstNoteDifference(before.topology, after.topology));
  if (difference !== undefined) return `The move would change ${difference}.`;
  const [starts, startsAfter] = [before, after].map(({ topology }) => startingNodes(topology).toSorted().join());
  if (starts !== startsAfter) return 'A run would start at another node. Connect the nodes, or name the entry, first.';
  const kept = [source.text, source.files.get(file) ?? ''].flatMap((text) => commentsIn(source, text));
  return kept.length < commentsIn(source, before.source.text).length ? 'A comment would be lost.' : undefined;
}

/**
 * Moves nodes into a new included file, with their comments. The edges out of a node go along if all of them stay among
 * the moved nodes, so that no choice between edges is split over two files.
 */
export function moveToFragment(reading: Reading, keys: readonly ElementKey[], path: string): Source | Refusal {
  const { source, topology } = reading;
  const [file, chosen] = [linkPath(path), new Set(keys)];
  const nodes = topology.nodes.filter(({ key }) => chosen.has(key));
  const foreign = nodes.find((node) => node.file !== undefined);
  if (!reading.moveOut) return refuse('This format cannot include other files.');
  if (hasSyntaxError(reading)) return refuse('Fix the syntax errors first.');
  if (nodes.length === 0) return refuse('Select the nodes to move.');
  if (foreign) return refuse(`"${foreign.name}" is declared in ${foreign.file}. Open that file to move it.`);
  if (/^\/|[\\":*?<>|#{}\p{Cc}]/u.test(path) || fileNameFor(file, source.format) !== file || /(^|\/)\.\w+$/.test(file))
    return refuse('Use a path from the folder of this document, with / between folders, such as parts/crew.at.');
  if (reading.links.includes(file) || source.files.has(file)) return refuse(`The document already has a file ${file}.`);

  const names = new Set(nodes.map(({ name }) => name));
  const inner = [...names]
    .map((name) => edgesFrom(topology, name))
    .filter((exits) => exits.every((edge) => names.has(edge.to) && edge.file === undefined))
    .flat();
  const name = documentNameFor(file);
  const header = {
    link: file.startsWith('../') ? file : `./${file}`,
    name: /^[a-z][a-z\d-]*$/.test(name) ? name : 'part',
  };
  let loss: string | undefined;
  // Where moving the edges would lose a comment beside one, they stay.
  for (const elements of [[...nodes, ...inner], nodes]) {
    const { text, fragment } = reading.moveOut(new Set(elements.map(({ key }) => key)), header);
    const moved = { ...source, text, files: new Map(source.files).set(file, fragment) };
    loss = lossIn(reading, moved, file);
    if (loss === undefined) return moved;
  }
  return refuse(`${loss} Nothing was moved.`);
}
