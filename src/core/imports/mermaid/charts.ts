import { diagramStart, preprocess } from '@mermaid-js/core/preprocess';
import type { GivenFile } from '../source';

export interface Chart {
  readonly file: GivenFile;
  readonly text: string;
  /** The line of the file that its text begins on, from 1. */
  readonly line: number;
}

const FENCE = /^([ \t>]*)(`{3,}|~{3,})[ \t]*(\S*)/;

/** Mermaid's own test takes any text that begins with "graph", even prose. */
const HEADER = /^(?:flowchart(?:-elk)?|graph)(?:[ \t]+[A-Za-z<>^]{1,2})?[ \t]*(?:;|%%|\n|$)/;
const isFlowchart = (text: string): boolean => HEADER.test(text.slice(diagramStart(text, preprocess(text))));

/** The code blocks that are marked as Mermaid, or not marked at all. As in Markdown, the end of the text closes one. */
function blocksIn(file: GivenFile): Chart[] {
  const blocks: { lines: string[]; line: number }[] = [];
  let open: { fence: string; isQuoted: boolean; lines: string[] } | undefined;
  for (const [index, text] of file.text.split('\n').entries()) {
    const [, margin = '', fence, language] = FENCE.exec(text) ?? [];
    if (open && fence?.startsWith(open.fence) && language === '') open = undefined;
    else if (open) open.lines.push(open.isQuoted ? text.replace(/^[ \t>]+/, ({ length }) => ' '.repeat(length)) : text);
    else if (fence !== undefined) {
      open = { fence, isQuoted: margin.includes('>'), lines: [] };
      if (/^(?:\{?mermaid\}?)?$/i.test(language ?? '')) blocks.push({ lines: open.lines, line: index + 2 });
    }
  }
  return blocks.map(({ lines, line }) => ({ file, text: lines.join('\n'), line }));
}

/** A file is one flowchart, or Markdown with any number of them. */
export const chartsIn = (file: GivenFile): Chart[] =>
  isFlowchart(file.text)
    ? [{ file, text: file.text, line: 1 }]
    : blocksIn(file).filter(({ text }) => isFlowchart(text));
