import type { ComponentType } from 'react';
import type { Action } from './actions/action';
import type { OpenDocument } from './open-document';
import type { Workspace } from './workspace';

/** What a feature adds to the page. The shell has the one list of features, and importing one does nothing. */
export interface Feature {
  readonly actions?: readonly Action[];
  /** Runs once, before any document is opened. */
  readonly start?: (workspace: Workspace) => void;
  /** Runs once, when the page is drawn with the document that its address asks for, if any. */
  readonly ready?: (workspace: Workspace) => void;
  /** Runs for each document as it is opened. What would outlive the document must stop at `events.closing`. */
  readonly attach?: (doc: OpenDocument) => void;
  /** Drawn above the page while a document is open, such as a dialog that follows the feature's own state. */
  readonly Overlay?: ComponentType;
}
