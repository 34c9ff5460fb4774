import { Check, CircleSlash, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { tellingVerdicts, wentWrong, type Attempt } from '@core/dry-run/attempt';
import { LongList } from '../../ui/LongList';
import { useDryRun } from './session';
import './trace.css';

function AttemptRow({ attempt, index }: { readonly attempt: Attempt; readonly index: number }): ReactElement {
  const session = useDryRun();
  const { node, outcome, spawned, message, hooks, notes } = attempt;
  const state = wentWrong(attempt) ? 'failed' : outcome === 'skipped' ? 'idle' : 'ran';
  const Icon = { failed: X, idle: CircleSlash, ran: Check }[state];
  const targets = spawned.length > 0 ? `→ ${spawned.map(({ kind }) => kind).join(', ')}` : '';
  return (
    <li data-run={state}>
      <button type="button" title="Go back to this attempt" onClick={() => session.goTo(index)}>
        <Icon />
        <strong className="ellipsis">{node}</strong>
        {outcome !== 'accepted' && <span className="tag">{outcome}</span>}
        <span className="ellipsis muted">{targets}</span>
      </button>
      {message && <p className={state === 'failed' ? 'field-error' : undefined}>{message}</p>}
      {tellingVerdicts(attempt)
        .filter(({ taken }) => !taken)
        .map(({ key, to, reason }) => (
          <p key={key}>
            Not to {to}: {reason}.
          </p>
        ))}
      {hooks.map(({ hook, node: owner, script }, at) => (
        <p key={at} className="ellipsis" title={script}>
          <span className="tag">{owner === node ? hook : `${hook} of ${owner}`}</span> would run <code>{script}</code>
        </p>
      ))}
      {notes.map((note, at) => (
        <p key={at}>{note}</p>
      ))}
    </li>
  );
}

export function Trace({ attempts }: { readonly attempts: readonly Attempt[] }): ReactElement {
  return (
    <LongList
      className="run-trace boxed"
      aria-label="Attempts"
      items={attempts}
      rowHeight={26}
      current={attempts.length - 1}
    >
      {(attempt, index) => <AttemptRow attempt={attempt} index={index} />}
    </LongList>
  );
}
