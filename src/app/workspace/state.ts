import type { Finding } from '@core/model/finding';
import type { Reading, Source } from '@core/model/reading';
import type { SourcePatch } from '@core/document/source-patch';
import type { Arrangement } from '@core/diagram/arrangement';
import type { Diagram } from '@core/diagram/diagram';
import type { Layer } from '@core/diagram/layers';
import type { Point } from '@core/diagram/geometry';
import type { ElementKey, Topology } from '@core/model/model';

/** `id` stays the same when the card's key changes, so that a rename does not remount it under the pointer. */
export interface Placement extends Point {
  readonly id: string;
}

/** A finding as it comes out of the worker, which keeps the fixes themselves. */
export interface Problem extends Omit<Finding, 'fixes'> {
  readonly index: number;
  readonly fixes: readonly string[];
}

export interface Report {
  /** The source that was checked. While the worker is busy it is older than the document. */
  readonly source?: Source;
  /** Whether portability findings were counted as errors. */
  readonly portable?: boolean;
  readonly problems: readonly Problem[];
  readonly byKey: ReadonlyMap<ElementKey, readonly Problem[]>;
}

/** What undo or redo restores. The patch turns the present source into that of the step. */
export interface UndoStep {
  readonly patch: SourcePatch;
  readonly arrangement: Arrangement<Placement>;
  readonly selection: readonly ElementKey[];
}

export interface History {
  readonly undo: readonly UndoStep[];
  readonly redo: readonly UndoStep[];
  /** The gesture that made the last step. Further changes of the same gesture join that step. */
  readonly gesture?: string;
  /** Whether the last step takes no more changes, even of its own gesture. */
  readonly isStepClosed?: boolean;
}

export interface DocumentState {
  /** Its name in the browser's storage. */
  readonly id: string;
  readonly fileName: string;
  readonly isReadOnly: boolean;
  readonly reading: Reading;
  /** That of `reading`, or the last that could be read. */
  readonly topology: Topology;
  readonly layers: readonly Layer[];
  /** The flow, with those layers. */
  readonly diagram: Diagram;
  readonly arrangement: Arrangement<Placement>;
  readonly isLayingOut: boolean;
  readonly selection: readonly ElementKey[];
  /** Counts the times that the user chose a selection, as opposed to its keys changing under a rename. */
  readonly selectionCount: number;
  /** The node whose name is being typed on its card. */
  readonly renaming: ElementKey | undefined;
  readonly report: Report;
  readonly history: History;
}

export const NO_REPORT: Report = { problems: [], byKey: new Map() };
