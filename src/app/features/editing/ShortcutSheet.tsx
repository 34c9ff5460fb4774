import type { ReactElement } from 'react';
import { Dialog } from '../../ui/Dialog';
import { keysLabel } from '../../workspace/actions/action';
import { useActions } from '../../workspace/actions/use-action';
import './shortcuts.css';

/** What the browser, the canvas and the text editor handle themselves, so that there is no action for it. */
const BUILT_IN: readonly (readonly [string, string])[] = [
  ['Copy nodes', 'Mod+C'],
  ['Cut nodes', 'Mod+X'],
  ['Paste nodes', 'Mod+V'],
  ['Next node or edge', 'Tab'],
  ['Select the focused node or edge', 'Enter'],
  ['Move the selected nodes', 'Arrows'],
  ['Drag without snapping', 'Alt+drag'],
  ['Select several', 'Shift+click'],
  ['Select an area', 'Shift+drag'],
  ['Context menu', 'Shift+F10'],
  ['In the text: complete', 'Ctrl+Space'],
  ['In the text: quick fix', 'Mod+.'],
  ['In the text: go to definition', 'F12'],
];

export function ShortcutSheet({ onClose }: { readonly onClose: () => void }): ReactElement {
  const rows = [
    ...useActions().flatMap(({ label, keys }) => (keys?.[0] ? [[label, keys[0]] as const] : [])),
    ...BUILT_IN,
  ];
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="Single keys work while the canvas has the focus. F6 leaves any pane, the text editor too."
      size="wide"
      onClose={onClose}
    >
      <dl className="shortcuts">
        {rows.map(([label, keys]) => (
          <div key={label}>
            <dt>{label.replace(/…$/, '')}</dt>
            <dd>
              <kbd>{keysLabel(keys)}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
