import { deepEqual } from 'fast-equals';
import { replace, slice, type TextEdit } from '../../base/text/edit';
import { indentAt } from '../../base/text/lines';
import {
  arrayFrom,
  isJsonArray,
  isJsonObject,
  membersOf,
  objectFrom,
  type Json,
  type JsonObject,
  type Member,
} from '../json';
import { groupBy } from '../lookup';
import { listEdits, type NewChild } from './list-edits';
import { printJson, printKey, printString, styleOf } from './print';
import type { Child, JsonNode, JsonTree } from './tree';
import { stringifyJson } from '../json-numbers';

/** A member or item that is wanted, and the child that it takes the place of. */
export interface Pairing {
  readonly key?: string;
  readonly value: Json;
  /** How a number is to be written. Without it, one that has not changed keeps its text. */
  readonly digits?: string;
  readonly old?: Child;
}

/** Unpairs what is out of order, then pairs what is left over between the same neighbours: a changed item, a renamed key. */
function inOrder(children: readonly Child[], pairings: readonly Pairing[]): Pairing[] {
  const positions = new Map(children.map((child, index) => [child, index]));
  const positionOf = (pairing: Pairing | undefined): number => (pairing?.old && positions.get(pairing.old)) ?? NaN;
  const taken = new Set(pairings.map(({ old }) => old));
  let done = -1;
  return pairings.map((pairing, index) => {
    const position = positionOf(pairing);
    const following = positionOf(pairings[index + 1]);
    if (position > done && !(done < following && following < position)) {
      done = position;
      return pairing;
    }
    const vacant = children[done + 1];
    if (pairing.old || !vacant || taken.has(vacant)) return { ...pairing, old: undefined };
    done++;
    return { ...pairing, old: vacant };
  });
}

function pairItems(children: readonly Child[], items: readonly Json[]): Pairing[] {
  const alike = groupBy(children.toReversed(), ({ node }) => JSON.stringify(node.value));
  return inOrder(
    children,
    membersOf(items).map(([, value, digits]) => ({ value, digits, old: alike.get(JSON.stringify(value))?.pop() })),
  );
}

function pairMembers(children: readonly Child[], object: JsonObject, isOrdered: boolean): Pairing[] {
  const winners = new Map(children.map((child) => [child.key?.name, child]));
  const pairings = membersOf(object).map(([key, value, digits]) => ({ key, value, digits, old: winners.get(key) }));
  // Where only keys differ, and each member has its place, they were renamed.
  const isRekeyed = ({ key, old }: Pairing, index: number): boolean =>
    old ? old === children[index] : key !== undefined && !Object.hasOwn(object, children[index]?.key?.name ?? key);
  if (isOrdered || (pairings.length === children.length && pairings.every(isRekeyed)))
    return inOrder(children, pairings);
  // The user's order stays, and a new member goes after the one that it follows in `object`.
  let previous: Child | undefined;
  const runs = groupBy(pairings, ({ old }) => (previous = old ?? previous));
  const shadowed = (child: Child): Pairing[] =>
    child.key && Object.hasOwn(object, child.key.name)
      ? [{ key: child.key.name, value: child.node.value, old: child }]
      : [];
  return [...(runs.get(undefined) ?? []), ...children.flatMap((child) => runs.get(child) ?? shadowed(child))];
}

/** Changes JSON5 text as little as it can, in the style of the text around the change. */
export class Patcher {
  private readonly style;

  constructor(private readonly tree: JsonTree) {
    this.style = styleOf(tree);
  }

  /** The edits that give `node` the value `wanted`. `key` is the one that it stands under. */
  value(node: JsonNode, wanted: Json, key?: string): TextEdit[] {
    const { children } = node;
    if (children && isJsonObject(node.value) && isJsonObject(wanted)) {
      return this.children(node, pairMembers(children, wanted, key === 'properties'));
    }
    if (children && isJsonArray(node.value) && isJsonArray(wanted))
      return this.children(node, pairItems(children, wanted));
    if (deepEqual(node.value, wanted)) return [];
    const keepsQuote = typeof wanted === 'string' && typeof node.value === 'string';
    return keepsQuote
      ? [replace(node, printString(wanted, this.tree.text.charAt(node.from)))]
      : [this.reprint(node, wanted)];
  }

  /** For an object or array whose children the caller has paired. */
  children(node: JsonNode, pairings: readonly Pairing[]): TextEdit[] {
    const { text, code } = this.tree;
    if (pairings.length === 0 && node.children?.length === 0) return [];
    if (!pairings.some(({ old }) => old) && slice(text, node) === slice(code, node)) {
      const members = pairings.map(({ key = '', value, digits }): Member => [key, value, digits]);
      return [this.reprint(node, isJsonArray(node.value) ? arrayFrom(members) : objectFrom(members))];
    }
    const inner = pairings.flatMap(({ key, value, digits, old }) => {
      if (!old) return [];
      const renamed =
        old.key && key !== undefined && key !== old.key.name ? [replace(old.key, printKey(key, this.style))] : [];
      if (digits !== undefined && digits !== old.node.digits) return [...renamed, replace(old.node, digits)];
      return value === old.node.value ? renamed : [...renamed, ...this.value(old.node, value, key)];
    });
    const wanted = pairings.map((pairing) => pairing.old ?? this.newChild(pairing, node));
    // A comment after a word of a list is about that word, and goes with it unless the word only moves.
    const added = new Set(pairings.filter(({ old }) => !old).map(({ value }) => value));
    const takesComment = ({ key, node: item }: Child): boolean => !key && !item.children && !added.has(item.value);
    return [...inner, ...listEdits(this.tree, this.style, node, wanted, takesComment)];
  }

  /** A member that only moves keeps its text, with the comments in it. */
  private newChild({ key, value, digits }: Pairing, container: JsonNode): NewChild {
    const moved = key === undefined ? undefined : container.children?.find((child) => child.key?.name === key);
    if (moved && (moved.node.digits ?? stringifyJson(moved.node.value)) === (digits ?? stringifyJson(value)))
      return () => slice(this.tree.text, moved);
    const label = key === undefined ? '' : `${printKey(key, this.style)}: `;
    return (indent) => label + (digits ?? printJson(value, this.style, indent));
  }

  private reprint(node: JsonNode, value: Json): TextEdit {
    return replace(node, printJson(value, this.style, indentAt(this.tree.text, node.from)));
  }
}
