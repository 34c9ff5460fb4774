import { createStore, type StoreApi } from 'zustand';
import type { Arrangement } from '@core/diagram/arrangement';
import { withFolds } from '@core/diagram/folds';
import { layeredDiagram } from '@core/diagram/layers';
import type { Reading, Source } from '@core/model/reading';
import { createDocumentEvents, type DocumentEvents } from './events';
import { newId } from './ids';
import { layersFor } from './layers';
import { createPartLookup, type PartLookup } from './parts';
import { withNewCardsPlaced, withPositions } from './placements';
import { NO_REPORT, type DocumentState } from './state';
import type { Workspace } from './workspace';

export interface DocumentToOpen {
  readonly id?: string;
  readonly fileName: string;
  readonly source: Source;
  readonly arrangement?: Arrangement;
  /** It can be looked at, but is never changed or kept. */
  readonly readOnly?: boolean;
}

/** One document in a workspace. The functions beside this file, such as `dispatch` and `undo`, change it. */
export interface OpenDocument {
  /** Tells this opening of the document from any other, for a React key. */
  readonly key: string;
  readonly workspace: Workspace;
  readonly store: StoreApi<DocumentState>;
  readonly state: () => DocumentState;
  readonly events: DocumentEvents;
  readonly part: PartLookup<OpenDocument>;
}

function firstState(
  reading: Reading,
  { id = newId(), fileName, arrangement, readOnly }: DocumentToOpen,
): DocumentState {
  const layers = layersFor(reading.topology);
  const diagram = withFolds(layeredDiagram(reading.topology, layers), arrangement?.positions ?? new Map());
  const stored = withPositions(
    { direction: 'down', routes: new Map(), ...arrangement, positions: new Map() },
    arrangement?.positions ?? [],
  );
  const needsLayout = diagram.cards.length > 1 && !diagram.cards.some(({ key }) => stored.positions.has(key));
  return {
    id,
    fileName,
    isReadOnly: readOnly ?? false,
    reading,
    topology: reading.topology,
    layers,
    diagram,
    arrangement: needsLayout ? stored : withNewCardsPlaced(diagram, stored),
    isLayingOut: needsLayout,
    selection: [],
    selectionCount: 0,
    renaming: undefined,
    report: NO_REPORT,
    history: { undo: [], redo: [] },
  };
}

export function createDocument(workspace: Workspace, reading: Reading, toOpen: DocumentToOpen): OpenDocument {
  const store = createStore(() => firstState(reading, toOpen));
  const doc: OpenDocument = {
    key: newId(),
    workspace,
    store,
    state: () => store.getState(),
    events: createDocumentEvents(),
    part: createPartLookup(() => doc),
  };
  return doc;
}
