import { replace, type TextEdit } from '../../base/text/edit';
import { isJsonArray, isJsonObject, type Json } from '../json';
import { Patcher } from './patch';
import { printKey, styleOf } from './print';
import type { JsonNode, JsonTree } from './tree';

/** The edits that give a text the value `renamed`, which differs from its own only in keys and plain values. Nothing moves. */
export function renameEdits(tree: JsonTree, renamed: Json): TextEdit[] {
  const [patcher, style] = [new Patcher(tree), styleOf(tree)];
  function editsIn(node: JsonNode, wanted: Json): TextEdit[] {
    const members = isJsonArray(wanted) || isJsonObject(wanted) ? Object.entries(wanted) : undefined;
    if (!node.children || members?.length !== node.children.length) return patcher.value(node, wanted);
    const values = new Map(members);
    const oldKeys = new Set(node.children.map(({ key }) => key?.name));
    const newKeys = members.map(([key]) => key).filter((key) => !oldKeys.has(key));
    return node.children.flatMap(({ key, node: inner }, index) => {
      if (!key) return editsIn(inner, values.get(String(index)) ?? null);
      const name = values.has(key.name) ? key.name : (newKeys.shift() ?? key.name);
      const rekeyed = name === key.name ? [] : [replace(key, printKey(name, style))];
      return [...rekeyed, ...editsIn(inner, values.get(name) ?? null)];
    });
  }
  return editsIn(tree.root, renamed);
}
