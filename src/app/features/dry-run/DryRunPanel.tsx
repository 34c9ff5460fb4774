import { FlaskConical, Pause, Play, RotateCcw, StepBack, StepForward, X } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { hasSyntaxError } from '@core/model/reading';
import { counted } from '@core/base/text/wording';
import { ActionButton } from '../../workspace/actions/ActionControls';
import { useDocumentState } from '../../workspace/hooks';
import { Button, IconButton } from '../../ui/Button';
import { selectedName } from './actions';
import { Ending } from './Ending';
import { QuestionCard } from './QuestionCard';
import { useHasRealRun } from './real-run/state';
import { ScenarioList } from './ScenarioList';
import { useDryRun, useSession } from './session';
import { StartForm } from './StartForm';
import { Trace } from './Trace';
import { Warning } from './Warning';
import './panel.css';

function Controls(): ReactElement {
  const session = useDryRun();
  const isDue = useSession(({ view }) => view?.question !== undefined);
  const attempts = useSession(({ view }) => view?.attempts.length ?? 0);
  const isPlaying = useSession((state) => state.isPlaying);
  return (
    <div className="pane-bar run-controls" role="group" aria-label="Controls">
      <IconButton icon={RotateCcw} label="Reset" onClick={() => session.reset()} />
      <IconButton
        icon={StepBack}
        label="Back"
        data-repeatable
        disabled={attempts === 0}
        onClick={() => session.goBack()}
      />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        disabled={!isDue}
        onClick={() => session.setPlaying(!isPlaying)}
      />
      <span className="hint ellipsis spacer">{attempts > 0 && counted(attempts, 'attempt')}</span>
      <Button tone="primary" icon={StepForward} data-repeatable disabled={!isDue} onClick={() => session.stepOn()}>
        Step
      </Button>
    </div>
  );
}

function TakeMeHere(): ReactElement {
  const name = useDocumentState(selectedName);
  return (
    <div className="pane-bar run-goal">
      <span className="hint ellipsis spacer">{name === undefined ? 'Select a node, then' : `Selected: ${name}`}</span>
      <ActionButton id="run.takeMeHere" />
    </div>
  );
}

export function DryRunPanel(): ReactElement {
  const session = useDryRun();
  const view = useSession((state) => state.view);
  const problem = useSession((state) => state.problem);
  const isBroken = useDocumentState(({ reading }) => reading.unreadable || hasSyntaxError(reading));
  const hasMissingLink = useDocumentState(({ reading }) =>
    reading.findings.some(({ rule }) => rule === 'missing-link' || rule === 'linked-syntax'),
  );
  const hasRealRun = useHasRealRun();
  const present = useRef<HTMLDivElement>(null);
  const played = view?.attempts.length ?? 0;
  useEffect(() => {
    present.current?.scrollIntoView({ block: 'nearest' });
  }, [played]);
  return (
    <section className="pane nokey" aria-label="Dry run">
      <div className="pane-bar">
        <FlaskConical className="muted" />
        <h2>Dry run</h2>
        <span className="hint ellipsis spacer">No model is called</span>
        <IconButton
          icon={X}
          label={hasRealRun ? 'Back to the real run' : 'Back to the inspector'}
          onClick={() => session.setOpen(false)}
        />
      </div>
      <Controls />
      <div className="pane-body">
        <div className="section">
          {isBroken && <Warning>The text has a syntax error, so this run may not be what it means.</Warning>}
          {hasMissingLink && (
            <Warning>A linked file is missing or unreadable, so the run goes without what it holds.</Warning>
          )}
          {view && played === 0 && <StartForm view={view} />}
          {view?.warnings.map((warning) => (
            <Warning key={warning}>{warning}</Warning>
          ))}
          {view && played > 0 && <Trace attempts={view.attempts} />}
          <div className="run-present" ref={played > 0 ? present : undefined}>
            {view?.question && (
              <QuestionCard question={view.question} turnId={`${played} ${view.question.node.name}`} />
            )}
            {view && !view.question && played > 0 && <Ending view={view} />}
          </div>
        </div>
        <ScenarioList />
      </div>
      {problem && (
        <div className="run-problem">
          <Warning>{problem}</Warning>
        </div>
      )}
      <TakeMeHere />
    </section>
  );
}

export default DryRunPanel;
