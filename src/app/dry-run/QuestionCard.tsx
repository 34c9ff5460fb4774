import { ArrowRight, CircleCheck, CircleX, Plus, TimerOff, X } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useState, type ReactElement } from 'react';
import type { PromptPart } from '@core/dry-run/prompt';
import { failureResponse, isMarker, ROUTE, TIMEOUT_RESPONSE } from '@core/dry-run/response';
import type { Blank, Question } from '@core/dry-run/walkthrough';
import { withValueAt } from '@core/schema/edit';
import { printJson, readJson } from '@core/schema/json-text';
import { listAt } from '@core/topology/entries';
import { isJsonArray, member, type Json } from '@core/topology/json';
import { edgesFrom } from '@core/topology/lookup';
import { useDesigner } from '../store/state';
import { Button, IconButton } from '../ui/Button';
import { KIND_ICONS } from '../ui/icons';
import { LongList } from '../ui/LongList';
import { Menu, MenuItem } from '../ui/Menu';
import { setAnswer, step, useSession } from './session';
import { ValueForm } from './ValueForm';

interface AnswerProps {
  readonly blanks: readonly Blank[];
  readonly value: Json;
}

function TaskForms({ blanks, value }: AnswerProps): ReactElement {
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
                onClick={() => setAnswer(tasks.toSpliced(index, 1))}
              />
            </div>
            <ValueForm
              schema={blank?.schema}
              sample={blank?.sample ?? {}}
              value={member(task, 'value') ?? null}
              onChange={(next) => setAnswer(withValueAt(tasks, [index, 'value'], next))}
            />
          </div>
        );
      })}
      <LongList className="run-buttons boxed" items={blanks} rowHeight={26}>
        {({ name, sample }) => (
          <li>
            <Button
              tone="quiet"
              className="schema-add"
              icon={Plus}
              onClick={() => setAnswer([...tasks, { kind: name, value: sample }])}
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
        onChange={(next) => setAnswer(withRoute(next, route))}
      />
    </>
  );
}

function AnswerForm({
  question: { blanks },
  response,
}: {
  readonly question: Question;
  readonly response: Json;
}): ReactElement {
  const isBarnum = useDesigner((state) => state.topology.format === 'barnum');
  const parsed = typeof response === 'string' ? readJson(response, isBarnum ? 'json5' : 'json') : { value: response };
  const isTask = (task: Json): boolean =>
    member(task, 'value') !== undefined && blanks.some(({ name }) => name === member(task, 'kind'));
  const value = 'value' in parsed && !isMarker(parsed.value) ? parsed.value : undefined;
  if (value !== undefined && !isBarnum) return <OutputForm blanks={blanks} value={value} />;
  if (isJsonArray(value) && value.every(isTask)) return <TaskForms blanks={blanks} value={value} />;
  return (
    <>
      <p className="hint">The form cannot show this response. It is under Raw, and Step gives it as it is.</p>
      <Button onClick={() => setAnswer(isBarnum ? [] : (blanks[0]?.sample ?? {}))}>Start from a valid one</Button>
    </>
  );
}

function Prompt({ parts }: { readonly parts: readonly PromptPart[] }): ReactElement {
  return (
    <>
      {parts.map(({ title, text, origin, isCode }, index) => (
        <div className="prompt-part" data-origin={origin} key={index}>
          <h4>
            {title} {origin === 'tool' && <span className="tag">added</span>}
          </h4>
          <p className={isCode ? 'code' : undefined}>{text}</p>
        </div>
      ))}
      {parts.some(({ origin }) => origin === 'tool') && (
        <p className="hint">Parts marked “added” stand for what the real tool adds, in our own words.</p>
      )}
    </>
  );
}

function Mishaps({ question: { node } }: { readonly question: Question }): ReactElement {
  const topology = useDesigner((state) => state.topology);
  const caught = edgesFrom(topology, node.name).map(({ onError }) => onError ?? '');
  const types = [...new Set([...caught, ...listAt(node.entries, 'retry', 'non-retryable')])].filter(Boolean);
  const hasNoTimeout = topology.format === 'barnum' && node.kind === 'action';
  return (
    <div className="run-mishaps">
      {node.kind === 'gate' && (
        <Button icon={CircleCheck} onClick={() => step()}>
          Pass
        </Button>
      )}
      {types.length === 0 ? (
        <Button icon={CircleX} onClick={() => step(failureResponse())}>
          Fail
        </Button>
      ) : (
        <Menu trigger={<Button icon={CircleX}>Fail…</Button>}>
          {[...types, ''].map((type) => (
            <MenuItem key={type} onSelect={() => step(failureResponse(type))}>
              {type || 'Any other error'}
            </MenuItem>
          ))}
        </Menu>
      )}
      {!hasNoTimeout && (
        <Button icon={TimerOff} onClick={() => step(TIMEOUT_RESPONSE)}>
          Time out
        </Button>
      )}
    </div>
  );
}

export function QuestionCard({
  question,
  turnId,
}: {
  readonly question: Question;
  readonly turnId: string;
}): ReactElement {
  const { node, speaksFor, blanks, branches, suggestion } = question;
  const [tab, setTab] = useState('form');
  const response = useSession(({ answer }) => (answer === undefined ? suggestion : answer));
  const isGate = node.kind === 'gate';
  const Icon = KIND_ICONS[node.kind];
  const detail = [
    speaksFor.name !== node.name && `in place of ${speaksFor.name}`,
    question.tries > 1 && `try ${question.try} of ${question.tries}`,
  ].filter(Boolean);
  return (
    <section className="run-question" aria-label={`Turn of ${node.name}`}>
      <header className="row" data-kind={node.kind}>
        <span className="kind-icon">
          <Icon />
        </span>
        <div className="ellipsis">
          <h3 className="ellipsis">{node.name}</h3>
          <p className="hint">{[isGate ? 'Does the check pass?' : 'What does it answer?', ...detail].join(' · ')}</p>
        </div>
      </header>
      {branches.length > 0 && (
        <LongList className="run-branches" aria-label="Branches" items={branches} rowHeight={31}>
          {({ to, detail: when, response: taking }) => (
            <li>
              <button
                type="button"
                disabled={taking === undefined}
                title={taking === undefined ? 'No valid response was found that takes this edge' : undefined}
                onClick={() => step(taking)}
              >
                <ArrowRight />
                <strong className="ellipsis">{to}</strong>
                <code className="ellipsis">{when}</code>
              </button>
            </li>
          )}
        </LongList>
      )}
      {isGate && blanks[0]?.schema === undefined ? (
        <Prompt parts={question.prompt} />
      ) : (
        <Tabs.Root value={tab} onValueChange={setTab}>
          <Tabs.List className="tabs" aria-label="Response">
            <Tabs.Trigger value="form">Form</Tabs.Trigger>
            <Tabs.Trigger value="raw">Raw</Tabs.Trigger>
            <Tabs.Trigger value="prompt">Prompt</Tabs.Trigger>
          </Tabs.List>
          <Tabs.Content className="run-answer" value={tab} tabIndex={-1} key={turnId}>
            {tab === 'form' && <AnswerForm question={question} response={response} />}
            {tab === 'raw' && (
              <textarea
                className="input code"
                aria-label="Raw response"
                spellCheck={false}
                data-own-undo
                value={typeof response === 'string' ? response : printJson(response)}
                onChange={({ target }) => setAnswer(target.value)}
              />
            )}
            {tab === 'prompt' && <Prompt parts={question.prompt} />}
          </Tabs.Content>
        </Tabs.Root>
      )}
      <Mishaps question={question} />
    </section>
  );
}
