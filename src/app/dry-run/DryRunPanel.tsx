import { deepEqual } from 'fast-equals';
import {
  BookmarkPlus,
  CircleAlert,
  CircleCheck,
  FlaskConical,
  Pause,
  Play,
  RotateCcw,
  StepBack,
  StepForward,
  TriangleAlert,
  X,
} from 'lucide-react';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { isRefusal } from '@core/commands/command';
import { responsesIn, visitsIn } from '@core/dry-run/scenario';
import type { Walkthrough } from '@core/dry-run/walkthrough';
import { hasSyntaxError } from '@core/formats/format';
import { counted } from '@core/schema/plain-words';
import { ActionButton } from '../actions/ActionControls';
import { useDesigner } from '../store/state';
import { Button, IconButton } from '../ui/Button';
import { Field } from '../ui/Field';
import { NameSelect } from '../ui/NameSelect';
import { notify } from '../ui/notices';
import { selectedName } from './actions';
import { QuestionCard } from './QuestionCard';
import { ScenarioList } from './ScenarioList';
import { changeScenarios, scenariosOf } from './scenarios';
import { goBack, reset, setPlaying, setStart, showDryRun, startAt, stepOn, useSession } from './session';
import { Trace } from './Trace';
import { ValueForm } from './ValueForm';

function Controls(): ReactElement {
  const isDue = useSession(({ view }) => view?.question !== undefined);
  const attempts = useSession(({ view }) => view?.attempts.length ?? 0);
  const isPlaying = useSession((session) => session.isPlaying);
  return (
    <div className="pane-bar run-controls" role="group" aria-label="Controls">
      <IconButton icon={RotateCcw} label="Reset" onClick={reset} />
      <IconButton icon={StepBack} label="Back" disabled={attempts === 0} onClick={goBack} />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        disabled={!isDue}
        onClick={() => setPlaying(!isPlaying)}
      />
      <span className="hint ellipsis spacer">{attempts > 0 && counted(attempts, 'attempt')}</span>
      <Button tone="primary" icon={StepForward} disabled={!isDue} onClick={() => stepOn()}>
        Step
      </Button>
    </div>
  );
}

function Warning({ children }: { readonly children: ReactNode }): ReactElement {
  return (
    <p className="callout" data-severity="warning" role="status">
      <TriangleAlert /> {children}
    </p>
  );
}

function TakeMeHere(): ReactElement {
  const name = useDesigner(selectedName);
  return (
    <div className="pane-bar run-goal">
      <span className="hint ellipsis spacer">{name === undefined ? 'Select a node, then' : `Selected: ${name}`}</span>
      <ActionButton id="run.takeMeHere" />
    </div>
  );
}

function StartForm({ view }: { readonly view: Walkthrough }): ReactElement {
  const { format, nodes } = useDesigner((state) => state.topology);
  // The position is ahead of the view while the worker is busy, and typing must not wait for it.
  const start = useSession(({ position }) => position.scenario.start) ?? view.start;
  return (
    <div className="run-start" role="group" aria-label="Start">
      <Field label="Start at">
        {(id) => (
          <NameSelect
            id={id}
            names={nodes.map(({ name }) => name)}
            value={start.map(({ kind }) => kind).join(', ') || 'Choose a node'}
            onChoose={(name) => void startAt(name)}
          />
        )}
      </Field>
      {start.map((task, index) => {
        const blank = view.startBlanks.find(({ name }) => name === task.kind);
        if (!blank || (blank.schema === undefined && format === 'at')) return null;
        return (
          <ValueForm
            key={`${index} ${task.kind}`}
            {...blank}
            value={task.value}
            onChange={(value) => setStart(start.with(index, { ...task, value }))}
          />
        );
      })}
    </div>
  );
}

function Ending({ view }: { readonly view: Walkthrough }): ReactElement {
  const { attempts, start, status, summary, neverRan } = view;
  const kept = useDesigner(scenariosOf);
  const openedName = useSession(({ position }) => position.scenario.name);
  const opened = isRefusal(kept) || openedName === undefined ? -1 : kept.findIndex(({ name }) => name === openedName);

  function save(replacing: boolean): void {
    const visits = visitsIn(attempts);
    // A start that says nothing new is left out, so that the scenario follows the entry.
    const isDefault =
      !useSession.getState().position.scenario.start && start.every(({ value }) => deepEqual(value, {}));
    const expect = { visits, status: status === 'failed' ? status : 'finished' } as const;
    const run = { start: isDefault ? undefined : start, responses: responsesIn(attempts), expect };
    const refusal = changeScenarios((old) => {
      if (replacing) return old.with(opened, { ...old[opened], ...run });
      const stem = `${status === 'finished' ? 'Ends' : 'Fails'} at ${visits.at(-1)}`;
      let name = stem;
      for (let count = 2; old.some((other) => other.name === name); count++) name = `${stem} (${count})`;
      return [...old, { name, ...run }];
    });
    notify(refusal ?? 'The scenario is kept with the document.', refusal ? 'error' : 'success');
  }

  return (
    <>
      <div
        className="callout"
        role="status"
        {...(status === 'finished' ? { 'data-tone': 'success' } : { 'data-severity': 'error' })}
      >
        {status === 'finished' ? <CircleCheck /> : <CircleAlert />}
        <div>
          <strong>{summary}</strong>
          {neverRan.length > 0 && <p className="run-idle">Never ran: {neverRan.join(', ')}</p>}
        </div>
      </div>
      {status !== 'limit' && (
        <Button icon={BookmarkPlus} onClick={() => save(false)}>
          Save as scenario
        </Button>
      )}
      {status !== 'limit' && opened >= 0 && (
        <Button onClick={() => save(true)}>
          <span className="ellipsis">Update “{openedName}”</span>
        </Button>
      )}
    </>
  );
}

export default function DryRunPanel(): ReactElement {
  const view = useSession((session) => session.view);
  const problem = useSession((session) => session.problem);
  const isBroken = useDesigner(({ reading }) => reading.unreadable || hasSyntaxError(reading));
  const hasMissingLink = useDesigner(({ reading }) =>
    reading.findings.some(({ rule }) => rule === 'missing-link' || rule === 'linked-syntax'),
  );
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
        <IconButton icon={X} label="Back to the inspector" onClick={() => showDryRun(false)} />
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
