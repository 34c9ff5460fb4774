// Changes to what the layers show. Each is a change to the fields and blocks that the picture was made from.
import { entriesAt, removeEntry, renameEntry, setField } from '../../commands/entries';
import { listed, withArticle } from '../../base/text/wording';
import { declarationOf, mapFieldUses } from '../../meaning/references';
import { isRefusal, refuse, sequence, type Command } from '../../model/command';
import { entryAt, listAt } from '../../model/entries';
import { nodeAt } from '../../model/lookup';
import type { ElementKey, Topology, TopologyNode } from '../../model/model';
import type { FieldRow, Row } from '../../model/rows';
import { rowsFor } from '../../model/vocabulary';
import { describeTie } from './index';
import type { Satellite } from './satellites';
import { otherEnd, satelliteAt, tieAt, tiesOf } from './system';
import type { Cause } from './ties';

const IS_GONE = 'That is no longer in the file.';

const isField = (row: Row): row is FieldRow => row.type !== 'block';

/** Puts a value into a field: one more item of a list, or the one value of any other. */
function addValue({ key, path }: Cause['at'], row: FieldRow, text: string): Command {
  return (topology) => {
    const items = listAt(entriesAt(topology, key) ?? [], ...path);
    return setField(key, path, row.type === 'list' ? [...items, text] : text)(topology);
  };
}

/** Puts another value in the place of one, or with undefined takes it out. A field that is left empty goes. */
function replaceValue({ at: { key, path }, text }: Cause, replacement: string | undefined): Command {
  return (topology) => {
    const entry = entryAt(entriesAt(topology, key) ?? [], ...path);
    if (entry?.value === undefined) return { topology };
    if (typeof entry.value === 'string') return setField(key, path, replacement)(topology);
    const items = entry.value.flatMap((item) => (item === text ? (replacement ?? []) : item));
    if (items.length === 0 && path.at(-1) === 'tools')
      return refuse(`"${text}" is the only tool in its list, and an agent without a list may use every tool.`);
    return setField(key, path, items.length > 0 ? items : undefined)(topology);
  };
}

function connection(topology: Topology, satellite: Satellite, node: TopologyNode, isFromNode: boolean): Command {
  const { block, kind, noun, at } = satellite;
  const nodeRows = rowsFor(topology.language, node.kind).filter(isField);
  const onNode = (row: FieldRow | undefined, text: string): Command | undefined =>
    row && addValue({ key: node.key, path: [row.key] }, row, text);
  const nodeRow = (key: string): FieldRow | undefined => nodeRows.find((row) => row.key === key);
  const cannot: Command = () =>
    refuse(
      `No field of ${withArticle(node.kind)} joins it to this ${noun.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())}.`,
    );

  if (!block) {
    const path = tiesOf(topology, satellite.key)[0]?.causes[0]?.text ?? '';
    return (kind === 'file' && onNode(nodeRow(isFromNode ? 'writes' : 'reads'), path)) || cannot;
  }
  const name = block.name ?? '';
  if (block.kind === 'tool') {
    if (nodeRow('tools') && listAt(node.entries, 'tools').length === 0)
      return () => refuse(`"${node.name}" has no list of tools, so it may use every tool already.`);
    return onNode(nodeRow('tools'), name) ?? cannot;
  }
  const naming = nodeRows.filter(({ refers }) => refers === block.kind);
  const preferred = block.kind === 'artifact' && !isFromNode ? nodeRow('consumes') : naming[0];
  const byNode = onNode(preferred, name);
  if (byNode) return byNode;

  // A job has a field for each kind of node, and starts one node.
  const fields = block.rows.filter(isField).filter(({ refers }) => refers === 'node' || refers === node.kind);
  const field = fields.find(({ key }) => key === node.kind) ?? (fields.length === 1 ? fields[0] : undefined);
  if (!field) return cannot;
  return sequence(
    ...fields.filter((other) => other !== field).map(({ key }) => removeEntry(at.key, [...at.path, key])),
    addValue({ key: at.key, path: [...at.path, field.key] }, field, node.name),
  );
}

/** Joins a satellite and a node, given in the order in which a line was drawn, by the field that can name the other. */
export function attach(from: ElementKey, to: ElementKey): Command {
  return (topology) => {
    const satellite = satelliteAt(topology, from) ?? satelliteAt(topology, to);
    const node = nodeAt(topology, from) ?? nodeAt(topology, to);
    if (!satellite || !node) return refuse('Draw this line to an agent or another node of the flow.');
    const isTheSame = ({ source }: { readonly source: ElementKey }): boolean =>
      satellite.kind !== 'file' || source === from;
    const known = tiesOf(topology, satellite.key).find(
      (tie) => otherEnd(tie, satellite.key) === node.key && tie.label === undefined && isTheSame(tie),
    );
    if (known) return refuse(`That is so already: ${describeTie(topology, known)}.`);
    return connection(topology, satellite, node, from === node.key)(topology);
  };
}

const causesOf = (topology: Topology, key: ElementKey): Cause[] =>
  tiesOf(topology, key).flatMap(({ causes }) => causes);

/** Removes satellites with their places in lists, and the values that ties stand for. Other keys are passed over. */
export function removeLayerParts(keys: readonly ElementKey[]): Command {
  return (topology) => {
    const satellites = keys.flatMap((key) => satelliteAt(topology, key) ?? []);
    const ties = keys.flatMap((key) => tieAt(topology, key) ?? []);
    const implied = ties.filter(({ causes }) => causes.length === 0);
    if (implied.length > 0 && implied.length === keys.length)
      return refuse(
        `No field says that ${listed(implied.map((tie) => describeTie(topology, tie)))}, so there is none to delete.`,
      );
    // A path that leads into a store is still a path without it, and an agent's list of tools must not widen by emptying.
    const uses = satellites.flatMap(({ key, block }) =>
      causesOf(topology, key).filter(({ row, text }) => !block || (row.refers === block.kind && text === block.name)),
    );
    const tools = satellites.flatMap(({ key, block }) =>
      causesOf(topology, key).filter(
        ({ at }) => block?.kind === 'tool' && listAt(entriesAt(topology, at.key) ?? [], ...at.path).length > 1,
      ),
    );
    const result = sequence(
      ...[...ties.flatMap(({ causes }) => causes), ...uses, ...tools].map((cause) => replaceValue(cause, undefined)),
      ...satellites.flatMap(({ block, at }) => (block ? removeEntry(at.key, at.path) : [])),
    )(topology);
    return isRefusal(result) || satellites.length === 0 ? result : { ...result, needsSoundText: true };
  };
}

/** Gives a block another name, or a file another path, in every field that names it too. */
export function renameSatellite(key: ElementKey, name: string): Command {
  return (topology) => {
    const satellite = satelliteAt(topology, key);
    if (!satellite) return refuse(IS_GONE);
    const { block, at } = satellite;
    const replaceIn = (causes: readonly Cause[]): Command[] => causes.map((cause) => replaceValue(cause, name));
    if (!block) return name ? sequence(...replaceIn(causesOf(topology, key)))(topology) : refuse('Enter a path.');
    if (name === block.name) return { topology };
    if (!/^[\w.@-]+$/.test(name)) return refuse('Use letters, digits, - and _.');
    if (declarationOf(topology, { refers: block.kind, name })?.key === block.key)
      return refuse(`"${name}" is already taken.`);
    const followUses: Command = (renamed) => ({
      topology: mapFieldUses(renamed, block.kind, (used) => (used === block.name ? name : used)),
      needsSoundText: true,
    });
    return sequence(
      ...replaceIn(block.kind === 'tool' ? causesOf(topology, key) : []),
      renameEntry(at.key, at.path, block.row?.key === '*' ? name : `${block.kind} ${name}`),
      followUses,
    )(topology);
  };
}
