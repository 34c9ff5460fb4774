import { Code, Columns2, PanelRight, SunMoon, Workflow } from 'lucide-react';
import { toggleTheme, usePreferences } from '../ui/preferences';
import type { Action } from '../workspace/actions/action';
import type { OpenDocument } from '../workspace/open-document';
import { panesOf, toggleSidePane } from '../workspace/panes';

/** The ways to share the window between the canvas and the text. */
export const VIEWS = [
  { id: 'view.canvas', label: 'Canvas view', icon: Workflow, showCanvas: true, showText: false },
  { id: 'view.split', label: 'Split view', icon: Columns2, showCanvas: true, showText: true },
  { id: 'view.text', label: 'Text view', icon: Code, showCanvas: false, showText: true },
] as const;

export const VIEW_ACTIONS: readonly Action[] = [
  ...VIEWS.map(({ showCanvas, showText, ...named }) => ({
    ...named,
    run(doc: OpenDocument) {
      usePreferences.setState({ showCanvas, showText });
      panesOf(doc).setState({ front: showCanvas ? 'canvas' : 'text' });
    },
  })),
  { id: 'view.inspector', label: 'Inspector pane', icon: PanelRight, run: toggleSidePane },
  { id: 'view.theme', label: 'Switch between light and dark', icon: SunMoon, withoutDocument: true, run: toggleTheme },
];
