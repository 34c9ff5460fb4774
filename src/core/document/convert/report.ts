import { counted } from '../../base/text/wording';
import type { Span } from '../../base/text/edit';
import { edgeAt, nodeAt, schemaAt } from '../../model/lookup';
import {
  DOCUMENT,
  type Edge,
  type ElementKey,
  type NamedSchema,
  type Topology,
  type TopologyNode,
} from '../../model/model';

/**
 * `lost` is gone from the result. `weakened` is there, but the other tool does not act on it in the same way. `changed`
 * was decided by the conversion. `carried` has no effect in the other tool, and returns when the file is converted back.
 */
export const EFFECTS = ['lost', 'weakened', 'changed', 'carried'] as const;
export type Effect = (typeof EFFECTS)[number];

export interface Subject {
  /** Its key in the reading that was converted. */
  readonly key: ElementKey;
  /** As in `agent writer` or `edge a -> b`. */
  readonly element: string;
}

export interface ReportLine extends Subject {
  readonly effect: Effect;
  readonly message: string;
  /** A run does something else than the design says. Such lines lead the report. */
  readonly altersRun?: true;
  /** Where it is in the text, when that is not where its element is. */
  readonly span?: Span;
}

export const THE_TOPOLOGY: Subject = { key: DOCUMENT, element: 'topology' };
export const aboutNode = ({ key, kind, name }: TopologyNode): Subject => ({
  key,
  element: kind === name ? name : `${kind} ${name}`,
});
export const aboutEdge = ({ key, from, to }: Edge): Subject => ({ key, element: `edge ${from} -> ${to}` });
export const aboutSchema = ({ key, name }: NamedSchema): Subject => ({ key, element: `schema ${name}` });

export function subjectAt(topology: Topology, key: ElementKey = DOCUMENT): Subject {
  const [node, edge, schema] = [nodeAt(topology, key), edgeAt(topology, key), schemaAt(topology, key)];
  return (node && aboutNode(node)) ?? (edge && aboutEdge(edge)) ?? (schema && aboutSchema(schema)) ?? THE_TOPOLOGY;
}

export const line = (effect: Effect, subject: Subject, message: string): ReportLine => ({
  effect,
  ...subject,
  message,
});

/** A line about what a run will do, in the words of someone who watches it: "deployer will run three times". */
export const consequence = (effect: Effect, subject: Subject, message: string): ReportLine => ({
  ...line(effect, subject, message),
  altersRun: true,
});

export function commentsLine(comments: readonly Span[], effect: Effect = 'carried'): ReportLine[] {
  const [first] = comments;
  const message = `${counted(comments.length, 'comment')} ${comments.length === 1 ? 'is' : 'are'} not shown in the result.`;
  return first ? [{ ...line(effect, THE_TOPOLOGY, message), span: { from: first.from, to: first.to } }] : [];
}

/** The consequences come first, in the order given. With `plain`, what would have been carried is lost. */
export function finishReport(lines: readonly ReportLine[], plain: boolean): ReportLine[] {
  const final = lines.map((item): ReportLine =>
    plain && item.effect === 'carried' ? { ...item, effect: 'lost' } : item,
  );
  const rest = EFFECTS.flatMap((effect) => final.filter((item) => item.effect === effect && !item.altersRun));
  return [...final.filter(({ altersRun }) => altersRun), ...rest];
}

export function summaryOf(report: readonly ReportLine[]): string {
  const counts = EFFECTS.map((effect) => [report.filter((item) => item.effect === effect).length, effect] as const);
  const parts = counts.filter(([count]) => count > 0).map(([count, effect]) => `${count} ${effect}`);
  return parts.length > 0 ? parts.join(', ') : 'Nothing is weakened, carried or lost';
}

/** One line of text for each line of the report, then the counts. */
export function printReport(report: readonly ReportLine[]): string {
  const lines = report.map(({ effect, element, message }) =>
    `${effect}: ${element}: ${message}`.replace(/\p{Cc}/gu, ' '),
  );
  const leading = report.filter(({ altersRun }) => altersRun).length;
  const warning = leading === 1 ? 'The first line changes' : `The first ${leading} lines change`;
  return [...lines, ...(leading > 0 ? [`${warning} what a run does.`] : []), `${summaryOf(report)}.`, ''].join('\n');
}
