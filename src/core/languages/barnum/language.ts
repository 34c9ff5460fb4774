import { capitalised } from '../../base/text/wording';
import type { Language } from '../../model/language';
import type { Vocabulary } from '../../model/rows';
import { BARNUM_EXCHANGE } from './exchange';
import { readBarnum } from './read';
import { isWorkflowProgram } from './read/later-versions';
import { isConfig } from './read/recognize';
import { BARNUM_VOCABULARY } from './vocabulary/blocks';
import { BARNUM_EDITOR_HELP } from './assist';

const NO_STEPS = '{\n  "steps": []\n}\n';

/** The JSON config of Barnum 0.2. */
export function barnumLanguage(carriedVocabularies: readonly Vocabulary[]): Language {
  const language: Language = {
    id: 'barnum',
    labels: {
      tool: 'Barnum',
      text: 'JSON',
      document: 'Workflow',
      node: 'step',
      noun: () => 'step',
      term: (kind) => (kind === 'action' ? 'Command step' : 'Pool step'),
      kind: (kind) => (kind === 'action' ? 'Command' : capitalised(kind)),
      sections: 'Settings',
      section: 'field',
      inputSchema: 'value_schema',
    },
    can: {
      chooseSuccessors: true,
      boundLoops: false,
      catchErrors: false,
      nameEntrypoint: true,
      nameDocument: false,
      nameSchemas: false,
      declareOutputs: false,
      linkFields: true,
      includeFiles: false,
      nameNodesInPrompts: true,
      bePortable: false,
      citeCompilerRules: false,
    },
    names: {
      problemWith: () => undefined,
      first: (kind) => (kind === 'agent' ? 'Step1' : 'Command1'),
      beforeNumber: '',
    },
    files: {
      endings: ['.json', '.jsonc', '.json5'],
      blankText: () => NO_STEPS,
      blankSnippet: NO_STEPS,
      takesComments: (fileName) => /\.json[c5]$/i.test(fileName),
      startsLike: (text) => /^\s*(?:[{[]|\/[/*])/.test(text) || isWorkflowProgram(text),
      isDocument: isConfig,
    },
    editor: BARNUM_EDITOR_HELP,
    exchange: BARNUM_EXCHANGE,
    vocabulary: BARNUM_VOCABULARY,
    carriedVocabularies,
    read: (source, earlier) => readBarnum(source, language, { earlier }),
    readAsRun: (source) => readBarnum(source, language, { ignoreCarried: true }),
    startingEntries: (_, kind) => (kind === 'agent' ? [] : [{ key: 'script', value: "echo '[]'" }]),
    tidyPrompt: (text) => text,
  };
  return language;
}
