// Apart from `import.ts`, so that the page can ask this without loading the readers.
import { NO_FILES } from '../../model/reading';
import { DOCUMENT_ENDING } from '../file-names';
import { read } from '../read';

/** Whether a file of a folder is worth reading for an import. */
export const hasImportableEnding = (path: string): boolean => /\.(?:md|markdown|mmd|mermaid)$/i.test(path);

const OPENING = /^\s*(?:---[ \t]*\r?\n|%%|(?:flowchart|graph)\b)/;
const FENCED_CHART = /^[ \t>]*(?:`{3,}|~{3,})[ \t]*(?:\{?mermaid|\r?\n[ \t>]*(?:flowchart|graph)\b)/im;

/** Whether a text is for an import and no document. A document may hold a flowchart too, in a prompt. */
export const isForImport = (text: string): boolean =>
  OPENING.test(text) ||
  (FENCED_CHART.test(text) && read({ format: 'at', text, files: NO_FILES }).topology.nodes.length === 0);

/** Markdown with a brace may be a document in a code fence. Any other is for an import, if only to be refused. */
export const isFileForImport = (path: string, text: string): boolean =>
  !DOCUMENT_ENDING.test(path) && (isForImport(text) || (hasImportableEnding(path) && !text.includes('{')));
