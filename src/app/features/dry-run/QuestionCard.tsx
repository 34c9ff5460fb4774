import { ArrowRight, CircleCheck, CircleX, TimerOff } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useState, type ReactElement } from 'react';
import type { PromptPart } from '@core/dry-run/prompt';
import { failureResponse, mishapIn, TIMEOUT_RESPONSE } from '@core/dry-run/response';
import type { Question } from '@core/dry-run/walkthrough';
import { printJson } from '@core/model/schema/json-text';
import { listAt } from '@core/model/entries';
import { edgesFrom } from '@core/model/lookup';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { KIND_ICONS } from '../../ui/icons';
import { LongList } from '../../ui/LongList';
import { Menu, MenuItem } from '../../ui/Menu';
import { AnswerForm } from './AnswerForm';
import { useDryRun, useSession } from './session';
import { succeed } from './steering';
import './question-card.css';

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
  const doc = useDocument();
  const session = useDryRun();
  const topology = useDocumentState((state) => state.topology);
  const caught = edgesFrom(topology, node.name).map(({ onError }) => onError ?? '');
  const types = [...new Set([...caught, ...listAt(node.entries, 'retry', 'non-retryable')])].filter(Boolean);
  const hasNoTimeout = topology.language.can.chooseSuccessors && node.kind === 'action';
  return (
    <div className="run-mishaps">
      {node.kind === 'gate' && (
        <Button icon={CircleCheck} onClick={() => void succeed(doc)}>
          Pass
        </Button>
      )}
      {types.length === 0 ? (
        <Button icon={CircleX} onClick={() => session.step(failureResponse())}>
          Fail
        </Button>
      ) : (
        <Menu trigger={<Button icon={CircleX}>Fail…</Button>}>
          {[...types, ''].map((type) => (
            <MenuItem key={type} onSelect={() => session.step(failureResponse(type))}>
              {type || 'Any other error'}
            </MenuItem>
          ))}
        </Menu>
      )}
      {!hasNoTimeout && (
        <Button icon={TimerOff} onClick={() => session.step(TIMEOUT_RESPONSE)}>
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
  const doc = useDocument();
  const session = useDryRun();
  const [tab, setTab] = useState('form');
  const response = useSession(({ answer }) => (answer === undefined ? suggestion : answer));
  const isGate = node.kind === 'gate';
  const mishap = mishapIn(response);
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
      {mishap && <p className="hint">{mishap.message} Step and Play repeat that.</p>}
      {branches.length > 0 && (
        <LongList className="run-branches" aria-label="Branches" items={branches} rowHeight={31}>
          {(branch) => (
            <li>
              <button
                type="button"
                disabled={branch.response === undefined}
                title={branch.response === undefined ? 'No valid response was found that takes this edge' : undefined}
                onClick={() => void succeed(doc, branch)}
              >
                <ArrowRight />
                <strong className="ellipsis">{branch.to}</strong>
                <code className="ellipsis">{branch.detail}</code>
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
                onChange={({ target }) => session.setAnswer(target.value)}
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
