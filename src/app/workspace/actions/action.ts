import type { LucideIcon } from 'lucide-react';
import type { OpenDocument } from '../open-document';
import type { DocumentState } from '../state';
import type { Workspace } from '../workspace';

interface ActionBase {
  readonly id: string;
  readonly label: string;
  /** What else people call it, in lower case. The palette finds it by these too. */
  readonly otherWords?: string;
  readonly icon: LucideIcon;
  /** Such as `Mod+Shift+Z`, where Mod is Command on a Mac and Control elsewhere. The first is the one shown. */
  readonly keys?: readonly string[];
  /** Its keys work in text fields too. Those of any other action never do. */
  readonly whileTyping?: boolean;
  /** Its keys work outside the canvas too. Without this or `whileTyping`, they need the focus to be in the canvas. */
  readonly outsideCanvas?: boolean;
}

interface DocumentAction extends ActionBase {
  readonly withoutDocument?: false;
  readonly enabled?: (state: DocumentState, doc: OpenDocument) => boolean;
  readonly run: (doc: OpenDocument) => unknown;
}

/** It works on the start screen too. */
interface PageAction extends ActionBase {
  readonly withoutDocument: true;
  readonly enabled?: () => boolean;
  readonly run: (workspace: Workspace) => unknown;
}

/** Something that the user can ask for. Buttons, menus and keys all read this one record. */
export type Action = DocumentAction | PageAction;

export function isEnabled(action: Action, doc: OpenDocument | undefined): boolean {
  if (action.withoutDocument) return action.enabled?.() ?? true;
  return doc !== undefined && (action.enabled?.(doc.state(), doc) ?? true);
}

export function runAction(action: Action, workspace: Workspace, doc = workspace.active()): void {
  doc?.events.flushTyping.emit();
  if (action.withoutDocument) action.run(workspace);
  else if (doc) action.run(doc);
}

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);

export const keysLabel = (keys: string): string => keys.replace('Mod+', IS_MAC ? '⌘' : 'Ctrl+');
export const shortcutOf = ({ keys }: Action): string | undefined => keys?.[0] && keysLabel(keys[0]);

/** The event in the notation of `keys`. */
export function keysOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // On a layout with another alphabet, a shortcut goes by the place of the key.
  const name = key.length > 1 ? key : /^\p{ASCII}$/u.test(key) ? key.toUpperCase() : code.replace('Key', '');
  const isShifted = shiftKey && /^[A-Z]/.test(name);
  // On a Mac, Control with a letter moves the cursor.
  const modifier = metaKey || (ctrlKey && !IS_MAC) ? 'Mod+' : ctrlKey ? 'Ctrl+' : '';
  return `${modifier}${altKey ? 'Alt+' : ''}${isShifted ? 'Shift+' : ''}${name}`;
}
