import { diagramOf, type Card } from '../../diagram/diagram';
import type { Direction } from '../../diagram/geometry';
import type { Topology } from '../../model/model';
import { outlineOf } from '../../pictures/outline';
import { paletteOf } from '../../pictures/palette';
import { CARD_LOOKS, strokeOf } from '../../diagram/look';
import type { ExportTarget } from '../target';

const SHAPES: Record<Card['kind'], string> = {
  agent: 'style=rounded',
  action: 'shape=box',
  gate: 'shape=ellipse',
  human: 'shape=parallelogram',
  group: 'peripheries=2',
  orchestrator: 'shape=hexagon',
  missing: 'style=dashed',
  note: 'shape=note',
  frame: 'shape=folder',
  trigger: 'shape=cds',
  schedule: 'shape=cds',
  interface: 'shape=cds',
  store: 'shape=cylinder',
  server: 'shape=box3d',
  skill: 'shape=tab',
  tool: 'shape=component',
  file: 'shape=note',
  hook: 'shape=house',
};

/** Graphviz reads backslash codes such as `\N`, and HTML entities, in any label. */
const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
const quoted = (rows: readonly string[]): string => `"${rows.map(escaped).join('\\n')}"`;

export function printDot(topology: Topology, direction: Direction, diagram = diagramOf(topology)): string {
  const { nodes, lines, frames } = outlineOf(topology, diagram);
  const colour = paletteOf('light');
  const statements = [
    `rankdir=${direction === 'down' ? 'TB' : 'LR'}`,
    'node [shape=box, fontname="Helvetica", fontsize=12, margin="0.2,0.1"]',
    'edge [fontname="Helvetica", fontsize=10]',
    ...nodes.map(
      ({ id, kind, rows }) =>
        `${id} [label=${quoted(rows)}, ${SHAPES[kind]}, color="${colour(CARD_LOOKS[kind].colour)}"]`,
    ),
    ...frames.map(({ id, title, ids }) => `subgraph cluster_${id} { label=${quoted([title])}; ${ids.join('; ')} }`),
    ...lines.map(({ from, to, line, rows }) => {
      const { colour: token, dashes } = strokeOf(line);
      const attributes = [
        rows.length > 0 && `label=${quoted(rows)}`,
        dashes && `style=${line.kind === 'error' ? 'dotted' : 'dashed'}`,
        line.back && 'constraint=false',
        `color="${colour(token)}"`,
      ];
      return `${from} -> ${to} [${attributes.filter(Boolean).join(', ')}]`;
    }),
  ];
  return `digraph ${quoted([topology.name ?? 'workflow'])} {\n${statements.map((line) => `  ${line};\n`).join('')}}\n`;
}

export const DOT = {
  id: 'dot',
  name: 'DOT',
  ending: 'dot',
  hint: 'For Graphviz, which makes its own layout.',
  print: printDot,
} as const satisfies ExportTarget;
