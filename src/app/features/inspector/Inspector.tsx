import { BoxSelect, Braces, FileCog, Plus, Spline, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { addNode } from '@core/commands/nodes';
import { satelliteAt, tieAt } from '@core/diagram/layers';
import { frameTitleOf } from '@core/diagram/notes';
import { freeNoteAt } from '@core/model/notes';
import { edgeAt, nodeAt, schemaAt } from '@core/model/lookup';
import type { ElementKey, Topology } from '@core/model/model';
import { ActionIcon } from '../../workspace/actions/ActionControls';
import { FoldedFrameFields, NoteFields } from '../notes/NoteFields';
import { ProblemList } from '../problems/ProblemRow';
import { SchemaInspector } from '../schemas/InspectorSchemas';
import { dispatch } from '../../workspace/dispatch';
import { anchorAt, describeSeveral, missingName } from '../../workspace/elements';
import { useDocument, useDocumentState } from '../../workspace/hooks';
import type { OpenDocument } from '../../workspace/open-document';
import { Button } from '../../ui/Button';
import { KIND_ICONS } from '../../ui/icons';
import { Connections } from './Connections';
import { DocumentInspector } from './DocumentInspector';
import { EdgeInspector } from './EdgeInspector';
import { SatelliteInspector, TieInspector } from './LayerInspector';
import { NodeInspector } from './NodeInspector';
import { SeveralInspector } from './SeveralInspector';
import './inspector.css';

interface View {
  readonly title: string;
  readonly icon: LucideIcon;
  readonly kind?: string;
  readonly form: ReactNode;
  readonly isDocument?: boolean;
}

function viewFor(doc: OpenDocument, topology: Topology, selection: readonly ElementKey[]): View {
  if (selection.length > 1) {
    const nodes = selection.flatMap((key) => nodeAt(topology, key) ?? []);
    return {
      title: `${describeSeveral(doc.state())} selected`,
      icon: BoxSelect,
      form: <SeveralInspector nodes={nodes} />,
    };
  }
  const [key = ''] = selection;
  const [node, edge, missing] = [
    nodeAt(topology, anchorAt(doc.state(), key)?.gate ?? key),
    edgeAt(topology, key),
    missingName(key),
  ];
  if (node)
    return {
      title: topology.language.labels.kind(node.kind),
      icon: KIND_ICONS[node.kind],
      kind: node.kind,
      form: (
        <>
          <NodeInspector node={node} />
          <Connections card={node.key} />
        </>
      ),
    };
  if (edge)
    return {
      title: edge.onError === undefined ? 'Edge' : 'Error edge',
      icon: Spline,
      form: (
        <>
          <EdgeInspector edge={edge} />
          <NoteFields elementKey={edge.key} />
        </>
      ),
    };
  if (freeNoteAt(topology, key))
    return { title: 'Free note', icon: KIND_ICONS.note, kind: 'note', form: <NoteFields elementKey={key} /> };
  const frame = frameTitleOf(key);
  if (frame !== undefined)
    return { title: 'Folded frame', icon: KIND_ICONS.frame, kind: 'frame', form: <FoldedFrameFields title={frame} /> };
  const [satellite, tie] = [satelliteAt(topology, key), tieAt(topology, key)];
  if (satellite) {
    const { noun: title, kind } = satellite;
    return { title, icon: KIND_ICONS[kind], kind, form: <SatelliteInspector satellite={satellite} /> };
  }
  if (tie) return { title: 'Connection', icon: Spline, form: <TieInspector tie={tie} /> };
  const named = schemaAt(topology, key);
  if (named) return { title: 'Schema', icon: Braces, form: <SchemaInspector named={named} />, isDocument: true };
  if (missing === undefined)
    return {
      title: topology.language.labels.document,
      icon: FileCog,
      form: <DocumentInspector />,
      isDocument: true,
    };
  const form = (
    <div className="section">
      <p>
        The name <code>{missing}</code> is used, but nothing declares it.
      </p>
      <Button icon={Plus} onClick={() => dispatch(doc, addNode('agent', { name: missing }))}>
        Declare it as an agent
      </Button>
    </div>
  );
  return { title: 'Not declared', icon: KIND_ICONS.missing, kind: 'missing', form };
}

export function Inspector(): ReactElement {
  const doc = useDocument();
  const topology = useDocumentState((state) => state.topology);
  const selection = useDocumentState((state) => state.selection);
  const selectionCount = useDocumentState((state) => state.selectionCount);
  const isStale = useDocumentState((state) => state.reading.unreadable);
  const { title, icon: Icon, kind, form, isDocument } = viewFor(doc, topology, selection);
  const [only] = selection.length === 1 ? selection : [];
  return (
    <section className="pane inspector nokey" aria-label="Inspector">
      <div className="pane-bar" data-kind={kind}>
        <Icon />
        <h2 className="spacer">{title}</h2>
        {only !== undefined && !isDocument && (
          <div>
            <ActionIcon id="edit.duplicate" />
            <ActionIcon id="edit.delete" />
          </div>
        )}
      </div>
      {/* Keyed by the choice and not the element, so that a rename keeps the focus where it is. A click that
      misses a field leaves the focus here too, or what is typed next would be taken for canvas keys. */}
      <div className="pane-body" tabIndex={-1} key={`${selectionCount} ${title}`}>
        {isStale && topology.nodes.length === 0 ? (
          <p className="empty">The fields show once the text has no syntax error.</p>
        ) : (
          <fieldset disabled={isStale}>{form}</fieldset>
        )}
        {only !== undefined && <ProblemList elementKey={only} />}
      </div>
    </section>
  );
}
