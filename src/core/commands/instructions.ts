import { applyEdits, replace } from '../text/edit';
import { lineEnd, lineStart } from '../text/lines';
import { textAt, withValue } from '../topology/entries';
import { kindMentions, type KindMention } from '../topology/instructions';
import { groupBy, nodeAt } from '../topology/lookup';
import type { ElementKey, Topology, TopologyNode } from '../topology/model';
import { sequence, type Command } from './command';
import { renameNode } from './nodes';

/** One line of a step's instructions that a rename changes. */
export interface InstructionChange {
  readonly key: ElementKey;
  readonly step: string;
  /** The linked file that holds the instructions. */
  readonly file?: string;
  /** The text of the line before, between and after the names. */
  readonly around: readonly string[];
}

const promptOf = ({ entries }: TopologyNode): string => textAt(entries, 'prompt') ?? '';
const mentionsOf = (text: string, name: string): KindMention[] =>
  kindMentions(text).filter(({ kind }) => kind === name);

/** Instructions in which each `"kind": NAME` has the name that `names` gives for it. */
export function withKindsRenamed(text: string, names: ReadonlyMap<string, string>): string {
  const edits = kindMentions(text).flatMap((mention) => {
    const name = names.get(mention.kind);
    return name === undefined ? [] : [replace(mention, JSON.stringify(name).slice(1, -1))];
  });
  return applyEdits(text, edits);
}

/** What `renameInInstructions` would change, for a preview. A file that several steps link is listed once. */
export function instructionChanges({ format, nodes }: Topology, from: string, to: string): InstructionChange[] {
  if (format !== 'barnum' || from === to) return [];
  return [...groupBy(nodes, ({ key, promptLink }) => promptLink ?? key).values()].flatMap(([node]) => {
    if (!node) return [];
    const text = promptOf(node);
    return [...groupBy(mentionsOf(text, from), (mention) => lineStart(text, mention.from))].map(([start, mentions]) => {
      const starts = [start, ...mentions.map((mention) => mention.to)];
      const around = starts.map((at, index) => text.slice(at, mentions[index]?.from ?? lineEnd(text, at)));
      return { key: node.key, step: node.name, file: node.promptLink, around };
    });
  });
}

/** Changes each `"kind": FROM` in the instructions of every step, or of the steps that share those of `only`. */
export function renameInInstructions(from: string, to: string, only?: TopologyNode): Command {
  const names = new Map([[from, to]]);
  return (topology) => {
    const nodes = topology.nodes.map((node) => {
      const isPicked =
        !only || node.key === only.key || (only.promptLink !== undefined && node.promptLink === only.promptLink);
      const prompt = isPicked ? withKindsRenamed(promptOf(node), names) : promptOf(node);
      return prompt === promptOf(node) ? node : { ...node, entries: withValue(node.entries, ['prompt'], prompt) };
    });
    return { topology: { ...topology, nodes } };
  };
}

/** Renames a node with its uses, and in a Barnum config with the mentions of it in instructions. */
export function renameNodeEverywhere(key: ElementKey, name: string): Command {
  return (topology) => {
    const node = topology.format === 'barnum' ? nodeAt(topology, key) : undefined;
    const isOnlyOne = node && topology.nodes.every((other) => other === node || other.name !== node.name);
    return sequence(renameNode(key, name), ...(isOnlyOne ? [renameInInstructions(node.name, name)] : []))(topology);
  };
}
