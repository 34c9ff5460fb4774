import { CircleAlert, CircleCheck, CircleHelp, Dices, WandSparkles } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { createStore, useStore, type StoreApi } from 'zustand';
import { setSchema } from '@core/commands/schemas';
import { spansInJson5 } from '@core/model/json5';
import { inferSchema } from '@core/model/schema/infer';
import { printJson, readJson } from '@core/model/schema/json-text';
import { selfContained } from '@core/model/schema/references';
import { schemaIn, type SchemaTarget } from '@core/model/schema/targets';
import { objectSchema } from '@core/model/fields';
import { CodeEditor } from '../editor/CodeEditor';
import type { Marker } from '../editor/marker';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import { Button } from '../../ui/Button';
import { messageOf, notify } from '../../ui/notices';
import { createValidator, useVerdict } from './service';
import { dispatchWithCare } from './studio-state';
import { caveatsOf } from '@core/model/schema/caveats';
import { jsonSchemaFingerprint } from '@core/model/equal';

const OPTIONS = {
  lineNumbers: 'off',
  folding: false,
  lineDecorationsWidth: 8,
  placeholder: 'Paste a JSON value, or generate one',
} as const;
const MOST_SHOWN = 100;

/** What was last tried on each schema, for as long as the document is open. */
const createTriedValues = (): StoreApi<Record<string, string>> => createStore(() => ({}));

export function ValueTester({ target }: { readonly target: SchemaTarget }): ReactElement {
  const doc = useDocument();
  const id = `${target.slot} ${target.key}`;
  const tried = doc.part(createTriedValues);
  const text = useStore(tried, (values) => values[id] ?? '');
  const topology = useDocumentState((state) => state.topology);
  const schema = selfContained(topology, schemaIn(topology, target) ?? objectSchema([]));
  const parsed = useMemo(() => readJson(text, 'json5'), [text]);
  const value = 'value' in parsed ? parsed.value : undefined;
  const { value: errors, isCurrent } = useVerdict(schema, value);
  const caveats = value === undefined ? [] : caveatsOf(schema, value);
  const fits = isCurrent && errors?.length === 0;
  const markers = useMemo((): Marker[] => {
    if (text.trim() === '') return [];
    if ('error' in parsed)
      return [{ severity: 'error', message: parsed.error, span: { from: parsed.offset, to: parsed.offset + 1 } }];
    const shown = errors?.slice(0, MOST_SHOWN) ?? [];
    return spansInJson5(
      text,
      shown.map(({ path }) => path),
    ).map((span, index) => ({ severity: 'error', message: shown[index]?.message ?? '', span }));
  }, [text, parsed, errors]);

  async function generate(): Promise<void> {
    try {
      const sample = await doc.workspace.part(createValidator)((api) => api.sampleOf(schema));
      tried.setState({ [id]: printJson(sample.value) });
      if (sample.errors.length > 0) notify('No value was found that fits this schema. This is the nearest.', 'error');
    } catch (error) {
      notify(`No sample could be made. ${messageOf(error)}`, 'error');
    }
  }

  function replaceSchema(): void {
    const [old, next] = [schemaIn(topology, target) ?? {}, inferSchema(value ?? null, text)];
    const isLost = ![{}, objectSchema([]), next].some(
      (other) => jsonSchemaFingerprint(other) === jsonSchemaFingerprint(old),
    );
    const loss = isLost ? 'Its present fields, rules and descriptions give way to what this value shows.' : undefined;
    dispatchWithCare(doc, setSchema(target, next), 'Replace the schema?', 'Replace', loss);
  }

  return (
    <section className="value-tester" aria-label="Try a value">
      <h3>Try a value</h3>
      <div className="studio-editor" data-own-undo>
        <CodeEditor
          path="schema-studio/value"
          language="barnum-fragment"
          hasOwnUndo
          key={id}
          label="Value to test"
          text={text}
          markers={markers}
          options={OPTIONS}
          onChange={(next) => {
            tried.setState({ [id]: next });
          }}
        />
      </div>
      <div className="row">
        <Button icon={Dices} onClick={() => void generate()}>
          Generate
        </Button>
        <Button
          icon={WandSparkles}
          disabled={value === undefined}
          title="Replace the schema with one made from this value"
          onClick={replaceSchema}
        >
          Use as schema
        </Button>
      </div>
      <div className="value-verdict" role="status">
        {fits && caveats.length === 0 && (
          <p className="callout" data-tone="success">
            <CircleCheck /> The value fits the schema.
          </p>
        )}
        {fits && caveats.length > 0 && (
          <p className="callout" data-severity="warning">
            <CircleHelp /> No fault was found, but that is not certain. {caveats.join(' ')}
          </p>
        )}
        {markers.map(({ message }) => (
          <p className="callout" data-severity="error" key={message}>
            <CircleAlert /> {message}
          </p>
        ))}
        {markers.length > 0 && caveats.length > 0 && <p className="hint">{caveats.join(' ')}</p>}
      </div>
    </section>
  );
}
