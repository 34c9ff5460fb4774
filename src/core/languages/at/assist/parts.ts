import type { Part, PartList } from '../../../model/parts';
import { unquote } from '../binding/entries';
import type { Body, Hop, Item, ListValue, NodeGroup, Tree } from '../syntax/tree';

const namesIn = ({ names }: NodeGroup): string => names.map(({ text }) => text).join(',');
const endsOf = ({ sources, targets, onError }: Hop): string =>
  `${namesIn(sources)} ${onError === undefined ? '->' : '-x->'} ${namesIn(targets)}`;

const listParts = ({ from, to, items }: ListValue): PartList => ({
  from: from + 1,
  to: to - 1,
  separator: 'comma',
  parts: items.map((item) => ({ from: item.from, to: item.to, identity: unquote(item.text) })),
});

export function atParts({ file, root }: Tree): PartList {
  function partOf(item: Item): Part {
    const { from, to } = item;
    if (item.type === 'flow') return { from, to, identity: item.hops.map(endsOf).join(' ') };
    if (item.type === 'import') return { from, to, identity: `import ${item.alias.text}` };
    if (item.type !== 'entry') return { from, to };
    const { key, name, value, body } = item;
    const inside = body ? bodyParts(body) : value?.type === 'list' ? listParts(value) : undefined;
    if (item === root) return { from, to, identity: 'the root', inside };
    const identity = `${unquote(key.text.replace(/\?$/, ''))} ${name?.text ?? ''}`;
    return { from, to, identity, name: name?.text, inside };
  }
  const bodyParts = ({ from, to, items }: Body): PartList => ({
    from,
    to,
    separator: 'line',
    parts: items.map(partOf),
  });
  return bodyParts(file);
}
