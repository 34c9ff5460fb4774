import { ArrowRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { capitalised, counted } from '@core/base/text/wording';
import { cardSummary } from '@core/diagram/card-summary';
import { labelTextsOf } from '@core/diagram/labels';
import { detailOf } from '@core/diagram/node-cards';
import { wentWrong, type Attempt } from '@core/dry-run/attempt';
import type { Stop } from '@core/explore/tour';
import { textAt } from '@core/model/entries';
import { freeNotesOf } from '@core/model/notes';
import { useDocumentState } from '../../workspace/hooks';
import type { Tour } from './use-tour';

/** A longer description is for a model to read, and only its opening is shown. */
const LONGEST_DESCRIPTION = 600;
const MOST_EXITS = 8;

function Outcome({ attempt }: { readonly attempt: Attempt }): ReactNode {
  const { response, message, outcome, notes } = attempt;
  return (
    <>
      {response !== undefined && (
        <section>
          <h3>{attempt.try > 1 ? `Its answer on try ${attempt.try}` : 'Its answer'}</h3>
          <pre>{typeof response === 'string' ? response : JSON.stringify(response, null, 2)}</pre>
        </section>
      )}
      {wentWrong(attempt) && (
        <p className="caption-note" data-severity="error">
          {message ?? `${capitalised(outcome.replace('-', ' '))}.`}
        </p>
      )}
      {notes.length > 0 && <p className="caption-quiet">{notes.join(' ')}</p>}
    </>
  );
}

export function StopCaption({ stop: { node, exits, attempt } }: { readonly stop: Stop }): ReactElement {
  const topology = useDocumentState((state) => state.topology);
  const description = textAt(node.entries, 'description');
  const purpose =
    description && description.length <= LONGEST_DESCRIPTION ? description : cardSummary(topology, node).purpose;
  const detail = detailOf(node);
  const facts = [topology.language.labels.kind(node.kind), detail !== purpose && detail, node.frame];
  return (
    <article className="caption" data-kind={node.kind}>
      <header>
        <p className="caption-kind ellipsis">{facts.filter(Boolean).join(' · ')}</p>
        <h2>{node.name}</h2>
      </header>
      {purpose && <p>{purpose}</p>}
      {node.note && <p className="caption-note">{node.note}</p>}
      {attempt && <Outcome attempt={attempt} />}
      {exits.length > 0 && (
        <section>
          <h3>{attempt ? 'It goes on to' : 'Leads to'}</h3>
          <ul className="caption-exits">
            {exits.slice(0, MOST_EXITS).map((edge) => (
              <li key={edge.key}>
                <ArrowRight />
                <div>
                  <strong>{edge.to}</strong> <code>{labelTextsOf(topology, edge).join(' · ')}</code>
                  {edge.note && <p className="caption-quiet">{edge.note}</p>}
                </div>
              </li>
            ))}
          </ul>
          {exits.length > MOST_EXITS && <p className="caption-quiet">and {exits.length - MOST_EXITS} more</p>}
        </section>
      )}
    </article>
  );
}

interface OpeningCaptionProps {
  readonly tour: Tour;
  readonly scenarioName: string | undefined;
}

export function OpeningCaption({ tour: { stops, problem }, scenarioName }: OpeningCaptionProps): ReactElement {
  const topology = useDocumentState((state) => state.topology);
  const title = useDocumentState((state) => state.topology.name ?? state.fileName);
  const description = textAt(topology.sections, 'meta', 'description');
  return (
    <article className="caption" data-kind="agent">
      <header>
        <p className="caption-kind">
          {scenarioName === undefined ? counted(stops.length, 'node') : `Scenario · ${counted(stops.length, 'step')}`}
        </p>
        <h2>{scenarioName ?? title}</h2>
      </header>
      {scenarioName === undefined && description && <p>{description}</p>}
      {scenarioName === undefined &&
        freeNotesOf(topology).map(({ key, text }) => (
          <p key={key} className="caption-note">
            {text}
          </p>
        ))}
      {problem && (
        <p className="caption-note" data-severity="error">
          {problem}
        </p>
      )}
      <p className="caption-quiet caption-keys">
        <kbd>←</kbd> <kbd>→</kbd> to walk, <kbd>Esc</kbd> to leave
      </p>
    </article>
  );
}
