import { create } from 'zustand';
import type { Finding } from '@core/model/finding';
import { blankSource, read } from '@core/document/read';
import type { Reading, Source } from '@core/model/reading';
import type { SourcePatch } from '@core/document/source-patch';
import type { Arrangement } from '@core/diagram/arrangement';
import { diagramOf, type Diagram } from '@core/diagram/diagram';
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

/** One side of an undo step. */
export interface Restore {
  readonly patch: SourcePatch;
  readonly arrangement: Arrangement<Placement>;
  readonly selection: readonly ElementKey[];
}

export interface History {
  readonly undo: readonly Restore[];
  readonly redo: readonly Restore[];
  /** The gesture that made the last step. Further changes of the same gesture join that step. */
  readonly gesture?: string;
}

export interface DesignerState {
  /** Undefined on the start screen. */
  readonly document: { readonly id: string; readonly fileName: string; readonly readOnly?: boolean } | undefined;
  readonly reading: Reading;
  /** That of `reading`, or the last that could be read. */
  readonly topology: Topology;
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

export function closedState(): DesignerState {
  const reading = read(blankSource('at'));
  return {
    document: undefined,
    reading,
    topology: reading.topology,
    diagram: diagramOf(reading.topology),
    arrangement: { direction: 'down', positions: new Map(), routes: new Map() },
    isLayingOut: false,
    selection: [],
    selectionCount: 0,
    renaming: undefined,
    report: NO_REPORT,
    history: { undo: [], redo: [] },
  };
}

export const useDesigner = create<DesignerState>(closedState);
export const designer = (): DesignerState => useDesigner.getState();
