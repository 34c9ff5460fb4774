import { listed } from '../../base/text/wording';
import { plainDuration } from '../../model/duration';
import { referenceIn } from '../../model/vocabulary/references';
import type { FieldRow } from '../../model/rows';
import { closest } from '../guess';

export interface ValueFault {
  /** What the value must be, in words. */
  readonly expected: string;
  /** The compiler's rule, if it has one for this fault. */
  readonly code?: string;
  readonly replacements: readonly string[];
}

const PLACEHOLDER = /^(\$?\{[^{}]+\}|<[^<>]+>)$/;
const FEW_CHOICES = 5;

function numberFault(row: FieldRow, text: string): ValueFault | undefined {
  const whole = row.type === 'integer';
  const { min = -Infinity, max = Infinity } = row.range ?? {};
  // The compiler judges the number that the text begins with.
  const leading = whole ? Number.parseInt(text, 10) : Number.parseFloat(text);
  const inRange = leading >= min && leading <= max;
  if (inRange && (whole ? /^-?\d+$/.test(text) : Number.isFinite(Number(text)))) return undefined;
  const limits = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : '';
  const isRefused = Number.isNaN(leading) ? !row.codeForRangeOnly : !inRange;
  return {
    expected: `a ${whole ? 'whole ' : ''}number${limits}`,
    code: isRefused ? row.code : undefined,
    replacements:
      /^-?[\d.]+$/.test(text) && !Number.isNaN(leading) ? [String(Math.min(Math.max(leading, min), max))] : [],
  };
}

function choiceFault(row: FieldRow, text: string): ValueFault | undefined {
  const { values = [], form, refersAfter } = row;
  if (values.includes(text) || form?.pattern.test(text) || (refersAfter && referenceIn(row, text))) return undefined;
  const choices = [...values, ...(refersAfter ? [`${refersAfter} NODE`] : []), ...(form ? [form.name] : [])];
  const near = closest(text, values);
  const replacements = near ? [near] : values.length <= FEW_CHOICES ? values : [];
  return { expected: listed(choices, 'or', Infinity), code: row.code, replacements };
}

export function truthOf(text: string): boolean | undefined {
  return /^(true|yes|on|1)$/i.test(text) || (/^(false|no|off|0)$/i.test(text) ? false : undefined);
}

const TYPES_WITH_A_FORM = new Set(['integer', 'number', 'boolean', 'duration']);

/** Whether any value can be at fault. */
export const limitsValues = ({ values, form, type }: FieldRow): boolean =>
  !!values || !!form || TYPES_WITH_A_FORM.has(type);

function faultOf(row: FieldRow, text: string): ValueFault | undefined {
  if (row.values || row.form) return choiceFault(row, text);
  if (row.type === 'integer' || row.type === 'number') return numberFault(row, text);
  if (row.type === 'boolean' && text !== 'true' && text !== 'false') {
    const truth = truthOf(text);
    return { expected: 'true or false', replacements: truth === undefined ? ['true', 'false'] : [String(truth)] };
  }
  if (row.type !== 'duration' || /^\d+[smhd]$/.test(text)) return undefined;
  const plain = plainDuration(text);
  return { expected: 'a duration such as 30s, 5m, 2h or 1d', code: row.code, replacements: plain ? [plain] : [] };
}

/** How a value, or an item of a list, is not what its row allows. A placeholder passes unless a compiler refuses it. */
export function valueFault(row: FieldRow, text: string): ValueFault | undefined {
  const fault = faultOf(row, text);
  return fault && (fault.code || !PLACEHOLDER.test(text)) ? fault : undefined;
}

/** How many groups a regular expression has. Undefined if it does not compile. */
export function groupCount(pattern: string): number | undefined {
  try {
    return (new RegExp(`|${pattern}`).exec('')?.length ?? 1) - 1;
  } catch {
    return undefined;
  }
}
