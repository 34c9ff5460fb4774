import type { EditorHelp } from '../../../model/editor-help';
import { outlineOf } from '../binding/sites';
import { asAtReading } from '../read';
import { formatAt } from './format';
import { atParts } from './parts';

export const AT_EDITOR_HELP: EditorHelp = {
  outline(reading) {
    const { binding } = asAtReading(reading);
    const { root, comments } = binding.tree;
    return { blocks: [...(root ? [root] : []), ...outlineOf(binding).sites.map(({ item }) => item)], comments };
  },
  format: (reading) => formatAt(asAtReading(reading).binding),
  parts: (reading) => atParts(asAtReading(reading).binding.tree),
};
