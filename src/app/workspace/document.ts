import { read } from '@core/document/read';
import type { Source } from '@core/model/reading';
import type { Arrangement } from '@core/diagram/arrangement';
import { diagramOf } from '@core/diagram/diagram';
import { layOut } from './layout';
import { withNewCardsPlaced, withPositions } from './placements';
import { closedState, useDesigner } from './state';

export interface DocumentToOpen {
  readonly id?: string;
  readonly fileName: string;
  readonly source: Source;
  readonly arrangement?: Arrangement;
  /** It can be looked at, but is never changed or kept. */
  readonly readOnly?: boolean;
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

/** Replaces the open document. Past a limit it leaves that alone and returns the reason. */
export function openDocument({
  id = newId(),
  fileName,
  source,
  arrangement,
  readOnly,
}: DocumentToOpen): string | undefined {
  const reading = read(source);
  const limit = reading.findings.find(({ rule }) => rule === 'limit');
  if (limit) return limit.message;
  const blank = closedState();
  const diagram = diagramOf(reading.topology);
  const stored = withPositions(
    { ...blank.arrangement, ...arrangement, positions: new Map() },
    arrangement?.positions ?? [],
  );
  const needsLayout = diagram.cards.length > 1 && !diagram.cards.some(({ key }) => stored.positions.has(key));
  useDesigner.setState({
    ...blank,
    document: { id, fileName, readOnly },
    reading,
    topology: reading.topology,
    diagram,
    arrangement: needsLayout ? stored : withNewCardsPlaced(diagram, stored),
    isLayingOut: needsLayout,
  });
  if (needsLayout) void layOut({ undoable: false });
  return undefined;
}

export function closeDocument(): void {
  useDesigner.setState(closedState());
}
