import { member, type Json, type JsonObject } from '../model/json';
import { NODE_KINDS, type Edge, type NodeKind, type TopologyNode } from '../model/model';
import { tidyNote, tidyTitle, type Remarks } from '../model/notes';
import { decodeEntries, encodeUnlessEmpty } from './entries';
import { defined, stringIn } from './json';

export type EdgeAttributes = Omit<Edge, 'key' | 'from' | 'to'>;
export type NodeOutputs = Pick<TopologyNode, 'outputs' | 'outputRef' | 'outputSchema'>;

export function encodeEdgeAttributes({ when, max, onError, chosen, entries, note }: EdgeAttributes): JsonObject {
  return defined({ when, max, onError, chosen, fields: encodeUnlessEmpty(entries), note });
}

function decodeNote(record: Json | undefined): Pick<Remarks, 'note'> {
  const note = tidyNote(stringIn(record, 'note') ?? '');
  return note === undefined ? {} : { note };
}

export const encodeRemarks = ({ note, frame }: Remarks): JsonObject => defined({ note, frame });

export function decodeRemarks(record: Json | undefined): Remarks {
  const frame = tidyTitle(stringIn(record, 'frame') ?? '');
  return { ...decodeNote(record), ...(frame !== undefined && { frame }) };
}

export function decodeEdgeAttributes(record: Json): EdgeAttributes {
  const [when, max, onError] = [stringIn(record, 'when'), member(record, 'max'), stringIn(record, 'onError')];
  return {
    ...(when !== undefined && { when }),
    ...(typeof max === 'number' && { max }),
    ...(onError !== undefined && { onError }),
    ...(member(record, 'chosen') === true && { chosen: true }),
    entries: decodeEntries(member(record, 'fields')),
    ...decodeNote(record),
  };
}

export const encodeOutputs = ({ outputs, outputRef, outputSchema }: NodeOutputs): JsonObject =>
  defined({ outputs, outputRef, outputSchema });

export function decodeOutputs(record: Json | undefined): NodeOutputs {
  const outputRef = stringIn(record, 'outputRef');
  return {
    ...defined({ outputs: member(record, 'outputs'), outputSchema: member(record, 'outputSchema') }),
    ...(outputRef !== undefined && { outputRef }),
  };
}

export const decodeKind = (record: Json | undefined): NodeKind | undefined =>
  NODE_KINDS.find((kind) => kind === member(record, 'kind'));
