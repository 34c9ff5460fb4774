import type { ReactElement } from 'react';
import { nodeChoices } from '../actions/CommandPalette';
import { goToElement } from '../actions/focus';
import { Picker } from '../ui/Picker';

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
