import type { ReactElement } from 'react';
import { nodeChoices } from '../editing/CommandPalette';
import { goToElement } from '../editing/focus';
import { Picker } from '../../ui/Picker';

export function FindDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  return (
    <Picker
      title="Find a node"
      placeholder="Find by name, tool, model or file…"
      choicesFor={(search) => ({ Nodes: nodeChoices(search, ({ key }) => goToElement(key)) })}
      onClose={onClose}
    />
  );
}
