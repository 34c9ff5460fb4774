import type { editor } from 'monaco-editor/editor';
import type { Reading } from '@core/model/reading';
import type { OpenDocument } from '../../../workspace/open-document';
import type { QuickFix } from '../marker';

export interface ShownMarker extends editor.IMarkerData {
  readonly quickFixes: readonly QuickFix[];
}

/** What the editor's help knows about a text. Monaco has one set of providers, and hands them only the model. */
export interface HelpContext {
  readonly doc: OpenDocument;
  /** Whether this is the document's own text, as opposed to its mirror or a linked file. */
  readonly isSource: boolean;
  /** A recent text of the editor, as read. */
  readonly reading?: Reading;
  /** The linked file that it is the text of. */
  readonly file?: string;
  /** Empty while the markers on screen are those of an older text. */
  readonly markers: readonly ShownMarker[];
}

const CONTEXT = Symbol('help context');

type ModelWithContext = editor.ITextModel & { [CONTEXT]?: HelpContext };

export function setContext(model: ModelWithContext, context: HelpContext): void {
  model[CONTEXT] = context;
}

/** Undefined for a text that belongs to no open document, such as one side of a review. */
export const contextOf = (model: ModelWithContext): HelpContext | undefined => model[CONTEXT];
