import type { ReactElement } from 'react';
import type { Walkthrough } from '@core/dry-run/walkthrough';
import { useDocumentState } from '../../workspace/hooks';
import { Field } from '../../ui/Field';
import { NameSelect } from '../../workspace/NameSelect';
import { useDryRun, useSession } from './session';
import { ValueForm } from './ValueForm';

export function StartForm({ view }: { readonly view: Walkthrough }): ReactElement {
  const session = useDryRun();
  const { language, nodes } = useDocumentState((state) => state.topology);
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
            onChoose={(name) => void session.startAt(name)}
          />
        )}
      </Field>
      {start.map((task, index) => {
        const blank = view.startBlanks.find(({ name }) => name === task.kind);
        if (!blank || (blank.schema === undefined && language.can.declareOutputs)) return null;
        return (
          <ValueForm
            key={`${index} ${task.kind}`}
            {...blank}
            value={task.value}
            onChange={(value) => session.setStart(start.with(index, { ...task, value }))}
          />
        );
      })}
    </div>
  );
}
