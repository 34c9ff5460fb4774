import { deepEqual } from 'fast-equals';
import { BookmarkPlus, CircleAlert, CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { isRefusal } from '@core/model/command';
import { endingOf, scenarioOf } from '@core/dry-run/recording';
import type { Walkthrough } from '@core/dry-run/walkthrough';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { notify } from '../../ui/notices';
import { changeScenarios, keepScenario, scenariosOf } from './scenarios';
import { sessionOf, useSession } from './session';

export function Ending({ view }: { readonly view: Walkthrough }): ReactElement {
  const { start, status, summary, neverRan } = view;
  const doc = useDocument();
  const kept = useDocumentState(scenariosOf);
  const openedName = useSession(({ position }) => position.scenario.name);
  const opened = isRefusal(kept) || openedName === undefined ? -1 : kept.findIndex(({ name }) => name === openedName);

  function save(replacing: boolean): void {
    // A start that says nothing new is left out, so that the scenario follows the entry.
    const isDefault = !sessionOf(doc).state.position.scenario.start && start.every(({ value }) => deepEqual(value, {}));
    const scenario = scenarioOf(view, isDefault ? undefined : start);
    if (!replacing) return keepScenario(doc, scenario, endingOf(view));
    const refusal = changeScenarios(doc, (old) => old.with(opened, { ...old[opened], start: undefined, ...scenario }));
    notify(refusal ?? 'The scenario is updated.', refusal ? 'error' : 'success');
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
