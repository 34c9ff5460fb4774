import { applyEdits, replace, type Span } from '../base/text/edit';
import { lastAtOrBefore, lineEnd, lineStartsOf } from '../base/text/lines';
import { textAt, withValue } from '../model/entries';
import { kindMentions, type KindMention } from '../model/instructions';
import { groupBy, nodeAt } from '../model/lookup';
import type { ElementKey, Topology, TopologyNode } from '../model/model';
import { sequence, type Command } from '../model/command';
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

/** The lines of instructions in which `find` finds something. A file that several steps link is listed once. */
export function linesWith({ nodes }: Topology, find: (text: string) => readonly Span[]): InstructionChange[] {
  return [...groupBy(nodes, ({ key, promptLink }) => promptLink ?? key).values()].flatMap(([node]) => {
    if (!node) return [];
    const text = promptOf(node);
    const lines = lineStartsOf(text);
    return [...groupBy(find(text), ({ from }) => lastAtOrBefore(lines, from))].map(([line, found]) => {
      const starts = [lines[line] ?? 0, ...found.map(({ to }) => to)];
      const around = starts.map((at, index) => text.slice(at, found[index]?.from ?? lineEnd(text, at)));
      return { key: node.key, step: node.name, file: node.promptLink, around };
    });
  });
}

export function rewriteInstructions(rewrite: (text: string, node: TopologyNode) => string): Command {
  return (topology) => {
    const nodes = topology.nodes.map((node) => {
      const prompt = rewrite(promptOf(node), node);
      return prompt === promptOf(node) ? node : { ...node, entries: withValue(node.entries, ['prompt'], prompt) };
    });
    return { topology: { ...topology, nodes } };
  };
}

/** What `renameInInstructions` would change, for a preview. */
export function instructionChanges(topology: Topology, from: string, to: string): InstructionChange[] {
  return !topology.language.can.nameNodesInPrompts || from === to
    ? []
    : linesWith(topology, (text) => mentionsOf(text, from));
}

/** Changes each `"kind": FROM` in the instructions of every step, or of the steps that share those of `only`. */
export function renameInInstructions(from: string, to: string, only?: TopologyNode): Command {
  const names = new Map([[from, to]]);
  const isPicked = ({ key, promptLink }: TopologyNode): boolean =>
    !only || key === only.key || (only.promptLink !== undefined && promptLink === only.promptLink);
  return rewriteInstructions((text, node) => (isPicked(node) ? withKindsRenamed(text, names) : text));
}

/** Renames a node with its uses, and in a Barnum config with the mentions of it in instructions. */
export function renameNodeEverywhere(key: ElementKey, name: string): Command {
  return (topology) => {
    const node = topology.language.can.nameNodesInPrompts ? nodeAt(topology, key) : undefined;
    const isOnlyOne = node && topology.nodes.every((other) => other === node || other.name !== node.name);
    return sequence(renameNode(key, name), ...(isOnlyOne ? [renameInInstructions(node.name, name)] : []))(topology);
  };
}
