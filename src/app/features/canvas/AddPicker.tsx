import { Bookmark, Shapes, Waypoints } from 'lucide-react';
import { capitalised, counted, listed } from '@core/base/text/wording';
import { nameProblem } from '@core/commands/names';
import { EXAMPLE_SKETCH, namedKindsOf, parseSketch, sketchedFragment, type SketchedNode } from '@core/commands/sketch';
import type { Point } from '@core/diagram/geometry';
import { fragmentOf, patternsFor, type Pattern } from '@core/document/patterns';
import { isRefusal } from '@core/model/command';
import { nodeNamed } from '@core/model/lookup';
import { nodeKindsOf } from '@core/model/vocabulary';
import { showDialog } from '../../ui/dialogs';
import { CANVAS, focusCanvas, isFocusIn } from '../../ui/focus';
import { KIND_ICONS } from '../../ui/icons';
import { notify } from '../../ui/notices';
import { matching, Picker, type Choice } from '../../ui/Picker';
import type { OpenDocument } from '../../workspace/open-document';
import { addFragmentAt, addNodeAt } from './adding';
import { KIND_HELP } from './kind-help';
import { ownFragment, ownPatterns, type OwnPattern } from './own-patterns';
import type { Spot } from './spots';
import { toScreen } from './viewport';

function kindChoices(doc: OpenDocument, spot: Spot): Choice[] {
  const { topology } = doc.state();
  return nodeKindsOf(topology.language)
    .filter((kind) => kind !== 'orchestrator' || !nodeNamed(topology, kind))
    .map((kind) => ({
      id: `kind ${kind}`,
      icon: KIND_ICONS[kind],
      label: topology.language.labels.kind(kind),
      run: () => addNodeAt(doc, kind, spot),
    }));
}

function gridPlaces(doc: OpenDocument, { grid = {} }: Pattern): Map<string, Point> {
  const isDown = doc.state().arrangement.direction === 'down';
  return new Map(
    Object.entries(grid).map(([name, [along, across]]) => [
      name,
      isDown ? { x: across * 200, y: along * 100 } : { x: along * 220, y: across * 100 },
    ]),
  );
}

function patternChoices(doc: OpenDocument, spot: Spot): Choice[] {
  return patternsFor(doc.state().topology).map((pattern) => ({
    id: `pattern ${pattern.title}`,
    icon: Shapes,
    label: pattern.title,
    detail: pattern.summary,
    run: () =>
      addFragmentAt(doc, fragmentOf(pattern, doc.state().topology), spot, { places: gridPlaces(doc, pattern) }),
  }));
}

function addOwnPattern(doc: OpenDocument, pattern: OwnPattern, spot: Spot): void {
  const fragment = ownFragment(pattern, doc.state().topology.language.id);
  if (isRefusal(fragment)) return notify(`The pattern was not added. ${fragment.refusal}`, 'error');
  addFragmentAt(doc, fragment, spot, { places: new Map(pattern.places.map(({ name, x, y }) => [name, { x, y }])) });
}

const ownChoices = (doc: OpenDocument, spot: Spot): Choice[] =>
  ownPatterns().map((pattern) => ({
    id: `own ${pattern.title}`,
    icon: Bookmark,
    label: pattern.title,
    detail: listed(pattern.places.map(({ name }) => name)),
    run: () => addOwnPattern(doc, pattern, spot),
  }));

/** One name, as a node of each kind that it could be. */
function namedChoices(doc: OpenDocument, spot: Spot, { kind: typed, name }: SketchedNode): Choice[] {
  const { topology } = doc.state();
  const problem = nameProblem(topology, name);
  return (typed || problem ? [typed ?? 'agent'] : namedKindsOf(topology)).map((kind) => ({
    id: `named ${kind}`,
    icon: KIND_ICONS[kind],
    label: `${topology.language.labels.kind(kind)} “${name}”`,
    detail: problem ?? capitalised(KIND_HELP[kind]),
    isRefused: problem !== undefined,
    run: () => addNodeAt(doc, kind, spot, { name }),
  }));
}

/** What was typed, taken as the names of new nodes. */
function typedChoices(doc: OpenDocument, spot: Spot, search: string): Choice[] {
  const { topology } = doc.state();
  const sketch = parseSketch(topology, search);
  const nodes = sketch.flat();
  if (nodes.length < 2) return nodes.flatMap((node) => namedChoices(doc, spot, node));
  const fragment = sketchedFragment(topology, sketch);
  const stages = sketch.map((stage) => stage.map(({ kind, name }) => (kind ? `${name} (${kind})` : name)).join(', '));
  return [
    {
      id: 'sketch',
      icon: Waypoints,
      label: counted(nodes.length, topology.language.labels.node),
      detail: isRefusal(fragment) ? fragment.refusal : stages.join(' → '),
      isRefused: isRefusal(fragment),
      run: () => isRefusal(fragment) || addFragmentAt(doc, fragment, spot),
    },
  ];
}

/** The choices in whose label each word of the search begins a word, so that a name is seldom taken for a search. */
function beginning(choices: readonly Choice[], search: string): Choice[] {
  const words = search.trim().toLowerCase().split(/\s+/);
  return matching(choices, search).filter(({ label }) =>
    words.every((word) => ` ${label.toLowerCase()}`.includes(` ${word}`)),
  );
}

/** All that can be added at a spot, under headings. */
export const additionsFor = (doc: OpenDocument, spot: Spot, search: string): Record<string, readonly Choice[]> => ({
  Kinds: beginning(kindChoices(doc, spot), search),
  'My patterns': beginning(ownChoices(doc, spot), search),
  Patterns: beginning(patternChoices(doc, spot), search),
  'As typed': typedChoices(doc, spot, search),
});

function titleFor({ joint }: Spot): string {
  if (!joint) return 'Add a node or a pattern';
  if ('on' in joint) return `Insert between ${joint.on.from} and ${joint.on.to}`;
  return 'after' in joint
    ? `Add after ${listed(joint.after)}${joint.when ? ` when ${joint.when}` : ''}`
    : `Add before ${joint.before}`;
}

export function showAddPicker(doc: OpenDocument, spot: Spot): void {
  if (doc.state().isReadOnly) return;
  // The focus comes back to where it was, and the next keys are meant for what was added.
  if (!isFocusIn(CANVAS)) focusCanvas();
  showDialog((close) => (
    <Picker
      title={titleFor(spot)}
      placeholder={`${titleFor(spot)}…`}
      choicesFor={(search) => additionsFor(doc, spot, search)}
      hint={
        <>
          Or type a name, or several: <code>{EXAMPLE_SKETCH}</code>
        </>
      }
      at={spot.at && toScreen(doc, spot.at)}
      onClose={close}
    />
  ));
}
