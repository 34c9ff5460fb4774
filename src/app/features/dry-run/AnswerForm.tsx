import { Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { isMarker, ROUTE } from '@core/dry-run/response';
import type { Blank } from '@core/dry-run/runner';
import type { Question } from '@core/dry-run/walkthrough';
import { withValueAt } from '@core/model/schema/json-path';
import { readJson } from '@core/model/schema/json-text';
import { isJsonArray, member, type Json } from '@core/model/json';
import { useDocumentState } from '../../workspace/hooks';
import { Button, IconButton } from '../../ui/Button';
import { LongList } from '../../ui/LongList';
import { useDryRun } from './session';
import { ValueForm } from './ValueForm';

interface AnswerProps {
  readonly blanks: readonly Blank[];
  readonly value: Json;
}

function TaskForms({ blanks, value }: AnswerProps): ReactElement {
  const session = useDryRun();
  const tasks = isJsonArray(value) ? value : [];
  return (
    <>
      {tasks.length === 0 && <p className="hint">No task: the response is [], which ends this branch.</p>}
      {tasks.map((task, index) => {
        const blank = blanks.find(({ name }) => name === member(task, 'kind'));
        return (
          <div className="run-task" key={index} role="group" aria-label={`Task ${index + 1}`}>
            <div className="row">
              <strong className="ellipsis spacer">Task for {blank?.name}</strong>
              <IconButton
                className="small"
                icon={X}
                label={`Remove task ${index + 1}`}
                onClick={() => session.setAnswer(tasks.toSpliced(index, 1))}
              />
            </div>
            <ValueForm
              schema={blank?.schema}
              sample={blank?.sample ?? {}}
              value={member(task, 'value') ?? null}
              onChange={(next) => session.setAnswer(withValueAt(tasks, [index, 'value'], next))}
            />
          </div>
        );
      })}
      <LongList className="run-buttons boxed" items={blanks} rowHeight={26}>
        {({ name, sample }) => (
          <li>
            <Button
              tone="quiet"
              className="small"
              icon={Plus}
              onClick={() => session.setAnswer([...tasks, { kind: name, value: sample }])}
            >
              Task for {name}
            </Button>
          </li>
        )}
      </LongList>
    </>
  );
}

function OutputForm({ blanks: [blank], value }: AnswerProps): ReactElement {
  const session = useDryRun();
  const route = member(value, ROUTE);
  const withRoute = (output: Json, to: Json | undefined): Json =>
    route === undefined ? output : withValueAt(output, [ROUTE], to);
  return (
    <>
      {blank?.schema === undefined && <p className="hint">It declares no output, so anything passes.</p>}
      <ValueForm
        schema={blank?.schema}
        sample={blank?.sample ?? {}}
        value={withRoute(value, undefined)}
        onChange={(next) => session.setAnswer(withRoute(next, route))}
      />
    </>
  );
}

export function AnswerForm({
  question: { blanks },
  response,
}: {
  readonly question: Question;
  readonly response: Json;
}): ReactElement {
  const session = useDryRun();
  const answersWithTasks = useDocumentState((state) => state.topology.language.can.chooseSuccessors);
  const parsed =
    typeof response === 'string' ? readJson(response, answersWithTasks ? 'json5' : 'json') : { value: response };
  const isTask = (task: Json): boolean =>
    member(task, 'value') !== undefined && blanks.some(({ name }) => name === member(task, 'kind'));
  const value = 'value' in parsed && !isMarker(parsed.value) ? parsed.value : undefined;
  if (value !== undefined && !answersWithTasks) return <OutputForm blanks={blanks} value={value} />;
  if (isJsonArray(value) && value.every(isTask)) return <TaskForms blanks={blanks} value={value} />;
  return (
    <>
      <p className="hint">The form cannot show this response. It is under Raw, and Step gives it as it is.</p>
      <Button onClick={() => session.setAnswer(answersWithTasks ? [] : (blanks[0]?.sample ?? {}))}>
        Start from a valid one
      </Button>
    </>
  );
}
