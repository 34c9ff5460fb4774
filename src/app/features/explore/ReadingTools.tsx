import { Panel } from '@xyflow/react';
import { lazy, Suspense, type ReactElement } from 'react';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { useLens, useLensView } from './lens';
import './reading.css';

const Legend = lazy(() => import('./Legend'));

function Summary(): ReactElement | null {
  const { stream, showsData } = useLens();
  const count = useLensView(({ reach }) => reach && [...reach.cards.values()].filter((steps) => steps > 0).length);
  const hasMarks = useLensView(({ marks }) => marks.size > 0);
  const found = count === undefined ? 'Select a node' : `${count === 1 ? '1 node' : `${count} nodes`} ${stream}`;
  if (!stream && (!showsData || hasMarks)) return null;
  return (
    <span className="hint reading-summary" role="status">
      {stream ? found : 'No edge carries a schema or a file'}
    </span>
  );
}

export default function ReadingTools(): ReactElement {
  const { stream, showsData, showsLegend } = useLens();
  return (
    <Panel position="top-left" className="reading">
      <div className="canvas-tools" role="group" aria-label="Reading">
        <ActionIcon id="read.find" />
        <hr />
        <ActionIcon id="read.upstream" pressed={stream === 'upstream'} />
        <ActionIcon id="read.downstream" pressed={stream === 'downstream'} />
        <ActionIcon id="read.data" pressed={showsData} />
        <ActionIcon id="read.legend" pressed={showsLegend} />
        <Summary />
      </div>
      <Suspense>{showsLegend && <Legend />}</Suspense>
    </Panel>
  );
}
