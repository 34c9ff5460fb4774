import type { ElementKey } from '../../model/model';
import type { Place } from '../../model/place';
import type { FieldRow } from '../../model/rows';
import type { LineLayer } from './layer';

/** The value, or the item of a list, that makes a tie. */
export interface Cause {
  readonly at: Place & { readonly path: readonly string[] };
  readonly row: FieldRow;
  readonly text: string;
}

/** What a relation is called. */
export interface Wording {
  /** It stands between the names of the two ends: `falls back to`. */
  readonly verb: string;
  /** The words on the line, where the cards at its ends do not say enough. */
  readonly label?: string;
}

/** A relation between two cards that is no edge of the flow. */
export interface Tie extends Wording {
  readonly key: ElementKey;
  readonly layer: LineLayer;
  readonly source: ElementKey;
  readonly target: ElementKey;
  /** Empty where the tie follows from how the design is put together, as from a trigger to the start. */
  readonly causes: readonly Cause[];
}

interface FieldLook extends Wording {
  /** For a field that names a node in a node. Otherwise the block at one end decides. */
  readonly layer?: LineLayer;
  /** The line runs to the holder of the field. */
  readonly isInward?: boolean;
}

const USES: FieldLook = { verb: 'uses' };
const said = (verb: string, more?: Partial<FieldLook>): FieldLook => ({ verb, label: verb, ...more });

/** By a field's key, or by `BLOCK.key`. Null is for a field that the flow's own picture shows, or that joins nothing. */
const FIELD_LOOKS = new Map<string, FieldLook | null>(
  Object.entries({
    after: null,
    before: null,
    skip: null,
    omit: null,
    'disallowed-tools': null,
    memory: USES,
    retrieval: USES,
    skills: USES,
    tools: USES,
    'allowed-tools': USES,
    'mcp-servers': USES,
    sources: { verb: 'searches' },
    'custodian-of': { verb: 'is custodian of', label: 'custodian' },
    'job.agent': { verb: 'starts' },
    'job.action': { verb: 'starts' },
    'skill.agent': { verb: 'is run by', label: 'run by' },
    owner: { verb: 'is owned by', label: 'owner' },
    reads: { verb: 'is read by', isInward: true },
    consumes: { verb: 'is consumed by', isInward: true },
    'depends-on': { verb: 'goes into', isInward: true },
    writes: { verb: 'writes' },
    produces: { verb: 'produces' },
    handles: said('handles'),
    members: { verb: 'has the member', label: 'members' },
    'on-fail': { verb: 'falls back to', label: 'fallback', layer: 'failure' },
    'on-timeout': { verb: 'falls back to', label: 'on timeout', layer: 'failure' },
    compensates: said('compensates', { layer: 'failure' }),
  } satisfies Record<string, FieldLook | null>),
);

/** A field that has no look of its own is drawn with its key on the line. */
export function lookOfField(block: string, field: string): FieldLook | null {
  const key = [`${block}.${field}`, field].find((candidate) => FIELD_LOOKS.has(candidate));
  return key === undefined ? { verb: `has as its ${field}`, label: field } : (FIELD_LOOKS.get(key) ?? null);
}
