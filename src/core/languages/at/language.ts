import { capitalised } from '../../base/text/wording';
import { entryAt, listAt } from '../../model/entries';
import type { Language } from '../../model/language';
import type { Entry, NodeKind, Topology } from '../../model/model';
import { NAME } from '../../model/vocabulary/names';
import { RESERVED_WORDS } from './vocabulary/reserved';
import type { Vocabulary } from '../../model/rows';
import { tidyPrompt } from './syntax/prompt-text';
import { AT_EXCHANGE } from './exchange';
import { readAt } from './read';
import { AT_VOCABULARY } from './vocabulary';
import { AT_EDITOR_HELP } from './assist';

function problemWith(name: string): string | undefined {
  if (name.includes(' ') && NAME.test(name.replaceAll(' ', '-')))
    return `A name cannot hold a space. Try "${name.trim().toLowerCase().replaceAll(/ +/g, '-')}".`;
  if (!NAME.test(name)) return 'A name starts with a letter from A to Z and goes on with letters, digits, - and _.';
  return RESERVED_WORDS.has(name) ? `"${name}" is a reserved word of the language. Try "${name}-step".` : undefined;
}

function startingEntries(topology: Topology, kind: NodeKind): Entry[] {
  // With providers declared, only their models are valid.
  const offered =
    entryAt(topology.sections, 'providers')?.entries?.flatMap(({ entries = [] }) => listAt(entries, 'models')) ?? [];
  const model = { key: 'model', value: offered.includes('sonnet') ? 'sonnet' : (offered[0] ?? 'sonnet') };
  const actions = topology.nodes.filter((node) => node.kind === 'action').map(({ name }) => name);
  const entries: Record<NodeKind, Entry[]> = {
    agent: [model],
    action: [{ key: 'kind', value: 'inline' }],
    gate: [{ key: 'on-fail', value: 'halt' }],
    human: [{ key: 'on-timeout', value: 'halt' }],
    group: [{ key: 'members', value: [] }],
    orchestrator: [model, { key: 'handles', value: actions }],
  };
  return entries[kind];
}

/** The AgenTopology DSL. */
export function atLanguage(carriedVocabularies: readonly Vocabulary[]): Language {
  const language: Language = {
    id: 'at',
    labels: {
      tool: 'AgenTopology',
      text: 'DSL',
      document: 'Topology',
      node: 'node',
      noun: (kind) => kind,
      term: (kind) => kind,
      kind: capitalised,
      sections: 'Sections',
      section: 'section',
      inputSchema: 'input-schema',
    },
    can: {
      chooseSuccessors: false,
      boundLoops: true,
      catchErrors: true,
      nameEntrypoint: false,
      nameDocument: true,
      nameSchemas: true,
      declareOutputs: true,
      linkFields: false,
      includeFiles: true,
      nameNodesInPrompts: false,
      bePortable: true,
      citeCompilerRules: true,
    },
    names: { problemWith, first: (kind) => (kind === 'orchestrator' ? kind : `${kind}-1`), beforeNumber: '-' },
    files: {
      endings: ['.at'],
      blankText: (name) => `topology ${name} : [pipeline] {\n  meta {\n    version: "0.1.0"\n  }\n}\n`,
      blankSnippet: '',
      takesComments: () => true,
      startsLike: (text) => /^\s*(?:#|(?:topology|fragment|library)\s)/.test(text),
      isDocument: () => true,
    },
    editor: AT_EDITOR_HELP,
    exchange: AT_EXCHANGE,
    vocabulary: AT_VOCABULARY,
    carriedVocabularies,
    read: (source) => readAt(source, language),
    readAsRun: (source) => readAt(source, language),
    startingEntries,
    tidyPrompt,
  };
  return language;
}
