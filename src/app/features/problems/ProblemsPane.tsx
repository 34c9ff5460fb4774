import { ChevronRight, CircleCheck, WandSparkles, Wrench } from 'lucide-react';
import { Switch } from 'radix-ui';
import { useMemo, useState, type ReactElement } from 'react';
import { locationOf, type Severity } from '@core/model/finding';
import { lastPart } from '@core/document/file-names';
import { placeFinder, type Source } from '@core/model/reading';
import { counted } from '@core/base/text/wording';
import { groupBy } from '@core/model/lookup';
import { usePreferences } from '../../ui/preferences';
import type { Problem } from '../../workspace/state';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { LongList } from '../../ui/LongList';
import { makePortable } from './actions';
import { causesFirst } from './order';
import { ProblemRow } from './ProblemRow';

const SEVERITIES: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };

interface ListProps {
  readonly problems: readonly Problem[];
  readonly placeOf: (problem: Problem) => string;
}

/** `12:3` in the main text, and `crew.at:12:3` in another file. */
function placeNamer(source: Source | undefined): ListProps['placeOf'] {
  const find = source && placeFinder(source);
  return (problem) => {
    const { file, span } = locationOf(problem);
    const place = find?.(file, span.from);
    return [file && lastPart(file), place?.line, place?.column].filter(Boolean).join(':');
  };
}

function PlacedProblems({ problems, placeOf }: ListProps): ReactElement {
  return (
    <LongList items={problems} rowHeight={48}>
      {(problem) => <ProblemRow key={problem.index} problem={problem} place={placeOf(problem)} />}
    </LongList>
  );
}

/** The portability findings of one kind, folded until asked for. */
function Kind({ problems, placeOf }: ListProps): ReactElement | null {
  const doc = useDocument();
  const [isOpen, setIsOpen] = useState(false);
  const [first] = problems;
  if (!first) return null;
  return (
    <div className="problem-kind" role="group" aria-label={first.portability}>
      <div className="problem-kind-head">
        <button type="button" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
          <ChevronRight />
          <span className="ellipsis">{first.portability}</span>
          <span className="tag" data-severity={first.severity}>
            {problems.length}
          </span>
        </button>
        {problems.some(({ fixes }) => fixes.length > 0) && (
          <button type="button" className="problem-fix" onClick={() => void makePortable(doc, first.rule)}>
            <Wrench />
            {problems.length > 1 ? 'Fix all' : 'Fix'}
          </button>
        )}
      </div>
      {isOpen && <PlacedProblems problems={problems} placeOf={placeOf} />}
    </div>
  );
}

function PortableSwitch(): ReactElement {
  const isOn = usePreferences((preferences) => preferences.portable);
  return (
    <label
      data-tip="Count what a compiler would ignore or misread as errors"
      data-tip-side="top"
      className="portable-switch"
    >
      <Switch.Root checked={isOn} onCheckedChange={(portable) => usePreferences.setState({ portable })}>
        <Switch.Thumb />
      </Switch.Root>
      Portable
    </label>
  );
}

/** Portability notes are set apart. As errors they count with the rest, but stay in their groups. */
const isListed = ({ portability, severity }: Problem): boolean => !portability || severity === 'error';

export const isFault = ({ severity }: Problem): boolean => severity !== 'info';

interface ProblemsPaneProps {
  /** Only the bar is in view. */
  readonly isFolded: boolean;
  readonly onToggle: () => void;
}

export function ProblemsPane({ isFolded, onToggle }: ProblemsPaneProps): ReactElement {
  const doc = useDocument();
  const { source, problems, portable } = useDocumentState((state) => state.report);
  const wantsPortable = usePreferences((preferences) => preferences.portable);
  const isCurrent =
    useDocumentState((state) => state.report.source === state.reading.source) && portable === wantsPortable;
  const { can } = useDocumentState((state) => state.topology.language);
  const placeOf = useMemo(() => placeNamer(source), [source]);
  const listed = problems.filter(isListed);
  const groups = Object.entries(SEVERITIES).map(([severity, noun]) => ({
    severity,
    noun,
    own: listed.filter((problem) => problem.severity === severity),
  }));
  const kinds = groupBy(
    problems.filter(({ portability }) => portability),
    ({ rule }) => rule,
  );
  return (
    <section className="pane" aria-label="Problems" aria-busy={!isCurrent}>
      <div className="pane-bar">
        <h2>
          <button
            type="button"
            className="problems-toggle"
            aria-expanded={!isFolded}
            disabled={problems.length === 0}
            onClick={onToggle}
          >
            <ChevronRight />
            Problems
          </button>
        </h2>
        {source && !problems.some(isFault) && (
          <span className="all-clear">
            <CircleCheck />{' '}
            <span className="ellipsis">
              <span>No problems</span> found
            </span>
          </span>
        )}
        {groups.map(
          ({ severity, noun, own }) =>
            own.length > 0 && (
              <span key={severity} className="tag" data-severity={severity}>
                {counted(own.length, noun)}
              </span>
            ),
        )}
        <span className="spacer" />
        {isFolded && problems.length > listed.length && (
          <button type="button" className="tag" data-severity="info" onClick={onToggle}>
            {problems.length - listed.length} on portability
          </button>
        )}
        {source && can.bePortable && !isFolded && <PortableSwitch />}
      </div>
      <div className="pane-body" hidden={isFolded}>
        <PlacedProblems
          problems={groups.flatMap(({ own }) => causesFirst(own)).filter(({ portability }) => !portability)}
          placeOf={placeOf}
        />
        {kinds.size > 0 && (
          <div className="portability-head">
            <h3>Portability</h3>
            <button type="button" className="problem-fix" onClick={() => void makePortable(doc)}>
              <WandSparkles />
              Make portable
            </button>
          </div>
        )}
        {[...kinds].map(([rule, own]) => (
          <Kind key={rule} problems={own} placeOf={placeOf} />
        ))}
      </div>
    </section>
  );
}
