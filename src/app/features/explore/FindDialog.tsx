import { activeDocument } from '../../workspace/legacy';
import type { ReactElement } from 'react';
import { nodeChoices } from '../editing/CommandPalette';
import { goToElement } from '../editing/focus';
import { Picker } from '../../ui/Picker';

export function FindDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  return (
    <Picker
      title="Find a node"
      placeholder="Find by name, tool, model or file…"
      choicesFor={(search) => ({
        Nodes: nodeChoices(activeDocument(), search, ({ key }) => goToElement(activeDocument(), key)),
      })}
      onClose={onClose}
    />
  );
}
