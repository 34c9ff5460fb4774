import { deepEqual } from 'fast-equals';
import { BookmarkPlus, CircleAlert, CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { isRefusal } from '@core/model/command';
import { responsesIn, visitsIn } from '@core/dry-run/scenario';
import type { Walkthrough } from '@core/dry-run/walkthrough';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { notify } from '../../ui/notices';
import { changeScenarios, scenariosOf } from './scenarios';
import { sessionOf, useSession } from './session';

export function Ending({ view }: { readonly view: Walkthrough }): ReactElement {
  const { attempts, start, status, summary, neverRan } = view;
  const doc = useDocument();
  const kept = useDocumentState(scenariosOf);
  const openedName = useSession(({ position }) => position.scenario.name);
  const opened = isRefusal(kept) || openedName === undefined ? -1 : kept.findIndex(({ name }) => name === openedName);

  function save(replacing: boolean): void {
    const visits = visitsIn(attempts);
    // A start that says nothing new is left out, so that the scenario follows the entry.
    const isDefault = !sessionOf(doc).state.position.scenario.start && start.every(({ value }) => deepEqual(value, {}));
    const expect = { visits, status: status === 'failed' ? status : 'finished' } as const;
    const run = { start: isDefault ? undefined : start, responses: responsesIn(attempts), expect };
    const refusal = changeScenarios(doc, (old) => {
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
