import { changedSide, mapVersions, mergeByKey, type Merged, type ThreeVersions } from '../../base/three-way';

const FIELD_NAME = /^\s*("[^"]*"|[^\s#:?{]+)/;
const QUOTED_OR_COMMENT = /"[^"]*"|#.*/g;

/** Each field with the lines of its nested block, under its name. A comment or a blank line is its own name. */
function itemsOf(text: string): Map<string, string> {
  const items = new Map<string, string>();
  const counts = new Map<string, number>();
  let [key, depth] = ['', 0];
  for (const line of text.trim() === '' ? [] : text.trimEnd().split('\n')) {
    if (depth > 0) items.set(key, `${items.get(key)}\n${line}`);
    else {
      const name = FIELD_NAME.exec(line)?.[1] ?? line.trim();
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      key = count === 1 ? name : `${name} (${count})`;
      items.set(key, line);
    }
    const code = line.replace(QUOTED_OR_COMMENT, '');
    depth += code.split('{').length - code.split('}').length;
  }
  return items;
}

/** Merges two edits of the text inside a schema's block, field by field. */
export function mergeFieldTexts(texts: ThreeVersions<string>): Merged<string> {
  const clashes: string[] = [];
  const items = mergeByKey(mapVersions(texts, itemsOf), (versions, name) => {
    const side = changedSide(mapVersions(versions, (text) => text?.trim()));
    if (!side) clashes.push(name);
    return versions[side ?? 'mine'];
  });
  return { value: items.join('\n'), clashes };
}
