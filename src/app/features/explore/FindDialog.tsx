import { useDocument } from '../../workspace/hooks';
import type { ReactElement } from 'react';
import { nodeChoices } from '../editing/CommandPalette';
import { goToElement } from '../editing/focus';
import { Picker } from '../../ui/Picker';

export function FindDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const doc = useDocument();
  return (
    <Picker
      title="Find a node"
      placeholder="Find by name, tool, model or file…"
      choicesFor={(search) => ({
        Nodes: nodeChoices(doc, search, ({ key }) => goToElement(doc, key)),
      })}
      onClose={onClose}
    />
  );
}
