import type { ReaderFinding } from '../../../model/finding';
import { bareSpan, type Span } from '../../../base/text/edit';
import { createKeys } from '../../../model/keys';
import { DOCUMENT, type Topology } from '../../../model/model';
import type { Place } from '../../../model/place';
import type { Reading, Source } from '../../../model/reading';
import type { Language } from '../../../model/language';
import { withNotes } from '../../../model/notes/read';
import { commentaryOf } from './commentary';
import { bind, type Binding } from '../binding/bind';
import { carriedFindings } from '../carried/findings';
import { lift } from '../carried/lift';
import { plainFor } from '../carried/lower';
import { declaredIn, locateIncluded, resolveIncludes, writeIncluded } from './include';
import { resolveImports } from './imports';
import { moveOut } from '../write/move';
import { elementAt, headerSpan, locate } from '../binding/locate';
import { parseAt } from '../syntax/parse';
import { writeAt } from '../write/document';

export interface AtReading extends Reading {
  readonly binding: Binding;
  /** For each included file, the path in the main text through which it came in. */
  readonly includes: ReadonlyMap<string, Span>;
  /** What the DSL itself says, as a compiler sees it: `topology` is this with the carried data applied. Keys are the same. */
  readonly plain: Topology;
}

export const isAtReading = (reading: Reading): reading is AtReading => 'binding' in reading;

/** For code that is only ever given what `readAt` made. */
export function asAtReading(reading: Reading): AtReading {
  if (!isAtReading(reading)) throw new Error('This is not the reading of an .at text.');
  return reading;
}

/** A snippet is read in full and can be edited, so this is not a `syntax` finding. */
function missingRoot(binding: Binding): ReaderFinding {
  return {
    rule: 'missing-root',
    code: null,
    severity: 'error',
    message: 'There is no root block. Everything must stand inside topology NAME : [] { }.',
    span: headerSpan(binding),
    key: DOCUMENT,
    fixes: [
      {
        title: 'Wrap the text in a topology',
        command: (topology) => ({ topology: { ...topology, root: 'topology', name: 'untitled' } }),
      },
    ],
  };
}

export function readAt(source: Source, language: Language): AtReading {
  const keys = createKeys();
  const binding = bind(source.text, parseAt(source.text), keys);
  const included = resolveIncludes(binding, source.files, keys);
  const { topology: content, links, findings } = included;
  const imported = resolveImports(binding, source.files);
  const imports = imported.files.filter((file) => !links.has(file));
  const plain: Topology = { language, ...content };
  const lifted = lift(plain);
  const { topology } = lifted;
  const syntaxErrors = binding.errors.map(({ from, to, message }): ReaderFinding => ({
    rule: 'syntax',
    code: null,
    severity: 'error',
    message,
    span: { from, to },
  }));

  function includeOf(place: Place): Span | undefined {
    const file = locateIncluded(included, place)?.file;
    return file === undefined ? undefined : links.get(file);
  }

  const carried = carriedFindings(lifted, source.text, (place) => locate(binding, place) ?? headerSpan(binding));
  const reading: AtReading = {
    source,
    binding,
    topology,
    plain,
    includes: links,
    findings: [
      ...(binding.tree.root ? [] : [missingRoot(binding)]),
      ...syntaxErrors,
      ...findings,
      ...imported.findings,
      ...carried,
    ],
    unreadable: false,
    links: [...links.keys(), ...imports],
    imports,
    moveOut: (moved, fragment) => moveOut(binding, moved, fragment),
    locate: (place) => bareSpan(locate(binding, place) ?? includeOf(place) ?? headerSpan(binding)),
    locateElsewhere: (place) => locateIncluded(included, place),
    elementAt: (offset) => elementAt(binding, offset),
    write(next) {
      const written = plainFor(next, lifted);
      const text = writeAt(binding, { ...written, ...declaredIn(written) });
      return { ...source, text, files: writeIncluded(included, source.files, written) };
    },
  };
  return withNotes(reading, commentaryOf(binding, included.bindings));
}
