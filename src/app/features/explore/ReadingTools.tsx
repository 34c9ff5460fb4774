import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Legend } from './Legend';
import { createLensMarks, reachOfSelection, useLens } from './lens';
import './reading.css';

function Summary(): ReactElement | null {
  const { stream, showsData } = useLens((lens) => lens);
  const [diagram, selection] = [
    useDocumentState((state) => state.diagram),
    useDocumentState((state) => state.selection),
  ];
  const reach = stream && reachOfSelection({ diagram, selection }, stream);
  const count = reach && [...reach.cards.values()].filter((steps) => steps > 0).length;
  const hasMarks = useStore(useDocument().part(createLensMarks), (marks) =>
    [...marks.values()].some(({ state }) => state === 'data'),
  );
  const found = count === undefined ? 'Select a node' : `${count === 1 ? '1 node' : `${count} nodes`} ${stream}`;
  if (!stream && (!showsData || hasMarks)) return null;
  return (
    <span className="hint reading-summary" role="status">
      {stream ? found : 'No edge carries a schema or a file'}
    </span>
  );
}

export function ReadingTools(): ReactElement {
  const { stream, showsData, showsLegend } = useLens((lens) => lens);
  return (
    <div className="reading">
      <div className="canvas-tools" role="group" aria-label="Reading">
        <ActionIcon id="read.find" />
        <hr />
        <ActionIcon id="read.upstream" pressed={stream === 'upstream'} />
        <ActionIcon id="read.downstream" pressed={stream === 'downstream'} />
        <ActionIcon id="read.data" pressed={showsData} />
        <ActionIcon id="read.legend" pressed={showsLegend} />
      </div>
      <div className="reading-notes">
        {showsLegend && <Legend />}
        <Summary />
      </div>
    </div>
  );
}
