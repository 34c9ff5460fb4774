import { BookmarkPlus, CircleAlert, CircleCheck, History, Hourglass, X } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { listed } from '@core/base/text/wording';
import type { RunLog } from '@core/dry-run/real-run/log';
import { whyNotMatching } from '@core/dry-run/real-run/overlay';
import { standingOf, summaryOf } from '@core/dry-run/real-run/tally';
import { recordingOf } from '@core/dry-run/real-run/to-scenario';
import { isRefusal } from '@core/model/command';
import { Button, IconButton } from '../../../ui/Button';
import { messageOf, notify } from '../../../ui/notices';
import { useDocument, useDocumentState } from '../../../workspace/hooks';
import type { OpenDocument } from '../../../workspace/open-document';
import { engineFor } from '../engine';
import { keepScenario } from '../scenarios';
import { Warning } from '../Warning';
import { Controls } from './Controls';
import { closeRealRun, handOffsOf, useRealRun, type RealRun } from './state';
import { currentTask, TaskDetail, TaskList } from './Tasks';
import './real-run.css';

async function saveAsScenario(doc: OpenDocument, log: RunLog): Promise<void> {
  const { topology, reading } = doc.state();
  const recording = recordingOf(log, topology);
  if (isRefusal(recording)) return notify(recording.refusal, 'error');
  try {
    const { scenario, name, remarks } = await engineFor(doc)((engine) =>
      engine.scenarioFrom(reading.source, recording),
    );
    keepScenario(doc, scenario, name, remarks.join(' '));
  } catch (error) {
    notify(`The scenario could not be made. ${messageOf(error)}`, 'error');
  }
}

const ENDINGS = {
  finished: { Icon: CircleCheck, look: { 'data-tone': 'success' } },
  failed: { Icon: CircleAlert, look: { 'data-severity': 'error' } },
  unfinished: { Icon: Hourglass, look: { 'data-severity': 'info' } },
};

/** How the whole log ends, wherever the user has stepped to, and what of it the design does not show. */
function Summary({ run }: { readonly run: RealRun }): ReactElement {
  const { log, problem, isFollowed } = run;
  const topology = useDocumentState((state) => state.topology);
  const ending = useMemo(() => standingOf(log), [log]);
  const mismatch = useMemo(() => whyNotMatching(topology, log), [topology, log]);
  const { undrawn } = handOffsOf(run)(topology);
  const { Icon, look } = ENDINGS[ending.status];
  return (
    <div className="section real-run-summary">
      <p className="callout" role="status" {...look}>
        <Icon /> {summaryOf(ending)}
        {log.isCutOff && !isFollowed && ' Its last line is cut off.'}
      </p>
      {problem && <Warning>The log could not be read again. {problem}</Warning>}
      {mismatch && <Warning>The design is not the one that was run. {mismatch}</Warning>}
      {undrawn.length > 0 && <Warning>The design has no edge for {listed(undrawn)}, which the run took.</Warning>}
    </div>
  );
}

export function RealRunPanel(): ReactElement | null {
  const doc = useDocument();
  const run = useRealRun();
  if (!run) return null;
  const task = currentTask(run);
  return (
    <section className="pane nokey" aria-label="Real run">
      <div className="pane-bar">
        <History className="muted" />
        <h2 className="real-run-title">Real run</h2>
        <span className="hint ellipsis spacer" title={run.fileName}>
          {run.fileName}
        </span>
        {run.isFollowed && !run.problem && (
          <span className="tag" title="What is added to the log is shown within a second">
            following
          </span>
        )}
        <IconButton icon={X} label="Close the run" onClick={() => closeRealRun(doc)} />
      </div>
      <Controls run={run} />
      <Summary run={run} />
      <TaskList run={run} />
      {task && <TaskDetail task={task} />}
      <div className="pane-bar run-goal">
        <span className="spacer" />
        <Button icon={BookmarkPlus} onClick={() => void saveAsScenario(doc, run.log)}>
          Save as scenario
        </Button>
      </div>
    </section>
  );
}
