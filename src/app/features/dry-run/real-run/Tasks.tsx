import { Check, Copy, Hourglass, RotateCw, SkipForward, X } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { listed } from '@core/base/text/wording';
import type { LoggedOutcome, LoggedTask } from '@core/dry-run/real-run/log';
import { groupBy } from '@core/model/lookup';
import { printJson } from '@core/model/schema/json-text';
import { IconButton } from '../../../ui/Button';
import { LongList } from '../../../ui/LongList';
import { useDocument, useDocumentState } from '../../../workspace/hooks';
import { select } from '../../../workspace/selection';
import { copyText } from '../../convert/take';
import { selectedName } from '../actions';
import { playedIn, showTask, type RealRun } from './state';

const MOST_SHOWN_CHARACTERS = 20_000;

const OUTCOMES: Record<LoggedOutcome, string> = {
  accepted: 'It succeeded.',
  'invalid-response': 'Its response was refused. The log does not say why.',
  failed: 'Its script failed, or its agent was lost.',
  timeout: 'It timed out.',
  skipped: 'It was skipped.',
};

function lookOf({ result }: LoggedTask): { state: string; Icon: typeof Check; tag?: string } {
  if (!result) return { state: 'due', Icon: Hourglass, tag: 'unfinished' };
  if (result.outcome === 'accepted') return { state: 'ran', Icon: Check };
  if (result.outcome === 'skipped') return { state: 'idle', Icon: SkipForward, tag: 'skipped' };
  if (result.isReported) return { state: 'failed', Icon: X, tag: 'failed' };
  return result.isDropped
    ? { state: 'failed', Icon: X, tag: 'dropped' }
    : { state: 'retried', Icon: RotateCw, tag: 'retried' };
}

const targetsOf = ({ spawned }: LoggedTask): string[] =>
  [...groupBy(spawned, ({ node }) => node)].map(([node, { length }]) => (length > 1 ? `${node} ×${length}` : node));

/** The task whose value is shown: the one stepped to, or at the end the last to complete. */
export const currentTask = ({ at, log }: RealRun): LoggedTask | undefined =>
  at === 'end' ? (log.completed.at(-1) ?? log.tasks[0]) : at === 'start' ? log.tasks[0] : at;

/** All tasks in order of completion, then the unfinished ones. With a node selected, only its own. */
export function TaskList({ run }: { readonly run: RealRun }): ReactElement {
  const doc = useDocument();
  const { log } = run;
  const only = useDocumentState(selectedName);
  const tasks = useMemo(() => {
    const all = [...log.completed, ...log.tasks.filter(({ result }) => !result)];
    return only === undefined ? all : all.filter(({ node }) => node === only);
  }, [log, only]);
  const [played, current] = [playedIn(run), currentTask(run)];
  return (
    <>
      {only !== undefined && (
        <div className="pane-bar real-run-filter">
          <span className="hint ellipsis spacer">
            {tasks.length > 0 ? `Only the tasks of ${only}` : `${only} has no task`}
          </span>
          <IconButton className="small" icon={X} label="Show all tasks" onClick={() => select(doc, [])} />
        </div>
      )}
      <div className="pane-body real-run-tasks">
        <LongList
          className="run-trace"
          aria-label="Tasks"
          items={tasks}
          rowHeight={26}
          current={current && tasks.indexOf(current)}
        >
          {(task) => {
            const { state, Icon, tag } = lookOf(task);
            const isAhead = played < log.completed.length && (task.result?.index ?? Infinity) >= played;
            return (
              <li data-run={isAhead ? 'idle' : state}>
                <button type="button" aria-current={task === current} onClick={() => showTask(doc, task)}>
                  <Icon />
                  <strong className="ellipsis">{task.node}</strong>
                  {task.isFinally && <span className="muted">finally</span>}
                  {tag && <span className="tag">{tag}</span>}
                  {task.spawned.length > 0 && <span className="ellipsis muted">→ {listed(targetsOf(task))}</span>}
                </button>
              </li>
            );
          }}
        </LongList>
      </div>
    </>
  );
}

function fateOf(task: LoggedTask): string {
  const { result, retry } = task;
  if (!result) return 'The log has no result for it.';
  if (result.isReported) return 'It failed, and its answer says why.';
  if (result.outcome === 'skipped') return OUTCOMES.skipped;
  if (result.outcome === 'accepted')
    return task.spawned.length > 0 ? `It handed over to ${listed(targetsOf(task))}.` : OUTCOMES.accepted;
  return `${OUTCOMES[result.outcome]} It was ${result.isDropped ? 'dropped' : `retried${retry ? ` as task ${retry.id}` : ''}`}.`;
}

export function TaskDetail({ task }: { readonly task: LoggedTask }): ReactElement {
  const { result } = task;
  const text = useMemo(() => {
    const answer = result && task.answer?.();
    return printJson(answer === undefined ? task.value() : { input: task.value(), answer });
  }, [task, result]);
  const from = task.from?.length ? listed(task.from) : task.sender?.node;
  const facts = [`task ${task.id}`, task.try > 1 && `try ${task.try}`, from && `from ${from}`];
  return (
    <section className="real-run-task" aria-label="Task">
      <header className="row">
        <h3 className="ellipsis">{task.isFinally ? `finally of ${task.node}` : task.node}</h3>
        <span className="hint ellipsis spacer">{facts.filter(Boolean).join(' · ')}</span>
        <IconButton className="small" icon={Copy} label="Copy the value" onClick={() => copyText(text, 'the value')} />
      </header>
      <p className="hint">{fateOf(task)}</p>
      <pre className="code" role="region" aria-label="Value" tabIndex={0}>
        {text.slice(0, MOST_SHOWN_CHARACTERS)}
        {text.length > MOST_SHOWN_CHARACTERS && '\n… Copy the value to see all of it.'}
      </pre>
    </section>
  );
}
