import { deepEqual } from 'fast-equals';
import {
  CircleAlert,
  CircleCheck,
  CircleSlash,
  CircleX,
  Download,
  Eye,
  LoaderCircle,
  Trash2,
  Upload,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { isRefusal } from '@core/model/command';
import { parseScenarios, printScenarios, type Scenario } from '@core/dry-run/scenario';
import { sideFileName } from '@core/model/side-files';
import { LIMIT_MESSAGES, LIMITS } from '@core/base/limits';
import { counted } from '@core/base/text/wording';
import { download } from '../files/download';
import { Uses } from '../schemas/Uses';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { IconButton } from '../../ui/Button';
import { Section } from '../../ui/Field';
import { FileChooser } from '../../ui/FileChooser';
import { LongList } from '../../ui/LongList';
import { notify } from '../../ui/notices';
import { TextInput } from '../../ui/TextInput';
import { changeScenarios, scenariosOf, useReplayed } from './scenarios';
import { sessionOf } from './session';
import './scenario-list.css';

async function importFile(doc: OpenDocument, file: File): Promise<void> {
  const parsed =
    file.size > LIMITS.fileBytes ? { refusal: LIMIT_MESSAGES.fileBytes } : parseScenarios(await file.text());
  const refusal = isRefusal(parsed)
    ? `${file.name} is not a scenario file. ${parsed.refusal}`
    : changeScenarios(doc, (old) => [
        ...old,
        ...parsed.scenarios.filter((one) => !old.some((other) => deepEqual(one, other))),
      ]);
  if (refusal) notify(refusal, 'error');
}

const VERDICTS = {
  replaying: { Icon: LoaderCircle, label: 'Replaying', state: 'idle' },
  blocked: { Icon: CircleSlash, label: 'Not replayed', state: 'idle' },
  passing: { Icon: CircleCheck, label: 'Passing', state: 'ran' },
  failing: { Icon: CircleX, label: 'Failing', state: 'failed' },
} as const;

function ScenarioRow({ scenario, index }: { readonly scenario: Scenario; readonly index: number }): ReactElement {
  const doc = useDocument();
  const { scenarios, results, problem } = useReplayed();
  const name = scenario.name ?? `Scenario ${index + 1}`;
  const mismatch = scenarios?.[index] === scenario ? results?.mismatches[index] : undefined;
  const {
    Icon,
    label: verdict,
    state,
  } = VERDICTS[problem ? 'blocked' : mismatch === undefined ? 'replaying' : mismatch === null ? 'passing' : 'failing'];
  return (
    <li data-run={state}>
      <div className="run-scenario">
        <Icon role="img" aria-hidden={false} aria-label={verdict} />
        <TextInput
          aria-label={`Name of scenario ${index + 1}`}
          value={name}
          onCommit={(text) =>
            changeScenarios(doc, (old) => old.with(index, { ...scenario, name: text.trim() || undefined }))
          }
        />
        <IconButton
          className="small"
          icon={Eye}
          label={`Show ${name}`}
          onClick={() => sessionOf(doc).openScenario(scenario)}
        />
        <IconButton
          className="small"
          icon={Trash2}
          label={`Remove ${name}`}
          onClick={() => changeScenarios(doc, (old) => old.toSpliced(index, 1))}
        />
      </div>
      {mismatch && <p className="field-error">{mismatch}</p>}
    </li>
  );
}

export function ScenarioList(): ReactElement {
  const doc = useDocument();
  const kept = useDocumentState(scenariosOf);
  const fileName = useDocumentState((state) => sideFileName('scenarios', state.fileName));
  const { results, problem } = useReplayed();
  const scenarios = isRefusal(kept) ? [] : kept;
  const fault = isRefusal(kept) ? `${fileName} cannot be read. ${kept.refusal}` : problem;
  const tools = (
    <>
      <FileChooser accept=".json" onChoose={([file]) => importFile(doc, file)}>
        {(open) => <IconButton className="small" icon={Upload} label="Import scenarios" onClick={open} />}
      </FileChooser>
      <IconButton
        className="small"
        icon={Download}
        label="Download scenarios"
        disabled={scenarios.length === 0}
        onClick={() => download(fileName, printScenarios(scenarios))}
      />
    </>
  );
  return (
    <Section title="Scenarios" tools={tools}>
      {fault && (
        <p className="callout" data-severity="error">
          <CircleAlert /> {fault}
        </p>
      )}
      {scenarios.length === 0 && !fault && (
        <p className="hint">Play a run to its end and save it. It is then replayed each time the design changes.</p>
      )}
      {scenarios.length > 0 && (
        <LongList className="run-scenarios boxed" aria-label="Scenarios" items={scenarios} rowHeight={30}>
          {(scenario, index) => <ScenarioRow scenario={scenario} index={index} />}
        </LongList>
      )}
      {results && scenarios.length > 0 && (
        <div>
          <p className="hint">
            They cover {results.edgeCount - results.uncovered.length} of {counted(results.edgeCount, 'edge')}.
            {results.uncovered.length > 0 && ' None takes:'}
          </p>
          <Uses uses={results.uncovered} label="Edges not covered" />
        </div>
      )}
    </Section>
  );
}
