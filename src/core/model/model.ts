import type { JsonObject, JsonSchema } from './json';
import type { Language } from './language';

export type FormatId = 'at' | 'barnum';

export const NODE_KINDS = ['agent', 'action', 'gate', 'human', 'group', 'orchestrator'] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

/**
 * Names an element: `agent:writer`, `edge:a -> b`, `schema:report`, and `agent#2:writer` for a repeat. A reader derives keys
 * from names. A command never changes one, even when it renames, which is how a writer pairs old elements with new.
 */
export type ElementKey = string;

/** The key of the topology itself, which owns the sections. */
export const DOCUMENT: ElementKey = 'document';

export type EntryValue = string | readonly string[];

/** A field (`value`), a block (`entries`), both (`custodian-of: [a] { }`) or a flag (neither: `race`). */
export interface Entry {
  readonly key: string;
  /** What stands between the keyword and the brace: `lint` in `hook lint { }`. */
  readonly name?: string;
  /** Text without its outer quotes. Numbers and booleans are text too, as written. A `prompt { }` is a field. */
  readonly value?: EntryValue;
  readonly entries?: readonly Entry[];
  /** Whether a scalar stood in quotes. This is spelling: it is no difference between two topologies. */
  readonly quoted?: boolean;
  /** The included file that it comes from. */
  readonly file?: string;
}

export interface TopologyNode {
  readonly key: ElementKey;
  /** A Barnum Pool step is an `agent`, a Command step an `action`. */
  readonly kind: NodeKind;
  readonly name: string;
  readonly entries: readonly Entry[];
  /** `outputs { }` */
  readonly outputs?: JsonSchema;
  /** `outputs: NAME` */
  readonly outputRef?: string;
  /** `output-schema { }` */
  readonly outputSchema?: JsonSchema;
  /** `input-schema { }`, or a step's `value_schema`. */
  readonly inputSchema?: JsonSchema;
  /** The linked file that holds `inputSchema`, which is absent when the file is. */
  readonly inputLink?: string;
  /** The linked file that holds the `prompt` entry, which is absent when the file is. */
  readonly promptLink?: string;
  /** What its Barnum step holds to no effect, such as ignored keys and nulls. It is no difference between topologies. */
  readonly residue?: JsonObject;
  /** The comment above it. Like `frame`, it is for people and no difference in meaning. */
  readonly note?: string;
  /** The title of the frame that it is in. */
  readonly frame?: string;
  /** The included file that declares it. */
  readonly file?: string;
}

export interface Edge {
  readonly key: ElementKey;
  readonly from: string;
  readonly to: string;
  /** The condition as written. */
  readonly when?: string;
  readonly max?: number;
  /** Present on an error edge: the error type that it catches, or `''` for any. */
  readonly onError?: string;
  /** A Barnum `next` entry: the step may take it or not. Its `when` tests the value handed over, as `value.FIELD`. */
  readonly chosen?: true;
  /** The other attributes: `per`, `race`, `weight` and so on. */
  readonly entries: readonly Entry[];
  /** The comment above it. */
  readonly note?: string;
  /** The included file that declares it. */
  readonly file?: string;
}

/** Other schemas refer to it as `{ "$ref": "#/$defs/NAME" }`. */
export interface NamedSchema {
  readonly key: ElementKey;
  readonly name: string;
  readonly schema: JsonSchema;
  /** The included file that declares it. */
  readonly file?: string;
}

/** A note that stands on the canvas by itself. */
export interface FreeNote {
  readonly key: ElementKey;
  readonly text: string;
}

export interface Topology {
  /** The language that it was read from or is meant for. */
  readonly language: Language;
  /** The keyword of the `.at` root block; absent in a snippet and in a plain Barnum config. */
  readonly root?: 'topology' | 'fragment' | 'library';
  readonly name?: string;
  readonly patterns: readonly string[];
  readonly nodes: readonly TopologyNode[];
  readonly edges: readonly Edge[];
  readonly schemas: readonly NamedSchema[];
  /** Everything else in the root: `meta`, `hooks`, Barnum's `entrypoint` and `options`, and what we do not know. */
  readonly sections: readonly Entry[];
  readonly notes?: readonly FreeNote[];
  /** As for a node, at the root of a Barnum config. */
  readonly residue?: JsonObject;
  /** The comments and spellings of the text that it was converted from, which return when it is converted back. */
  readonly spelling?: JsonObject;
}

/** What a topology says, in whatever language. */
export type TopologyContent = Omit<Topology, 'language'>;

export function emptyTopology(language: Language): Topology {
  return { language, patterns: [], nodes: [], edges: [], schemas: [], sections: [] };
}
