import { PanelLeft, PanelRight, SunMoon } from 'lucide-react';
import { togglePreference, toggleTheme } from '../ui/preferences';
import type { Action } from '../workspace/actions/action';

export const VIEW_ACTIONS: readonly Action[] = [
  { id: 'view.text', label: 'Text pane', icon: PanelLeft, run: () => togglePreference('showText') },
  { id: 'view.inspector', label: 'Inspector pane', icon: PanelRight, run: () => togglePreference('showInspector') },
  { id: 'view.theme', label: 'Switch between light and dark', icon: SunMoon, withoutDocument: true, run: toggleTheme },
];
