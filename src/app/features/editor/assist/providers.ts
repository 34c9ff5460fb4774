// Translates between Monaco and core/assist, which does the work.
import { editor, languages } from 'monaco-editor/editor';
import { foldsIn, formatDocument, occurrenceAt, rename } from '@core/assist';
import type { Suggestion } from '@core/model/editor-help';
import type { Named } from '@core/assist/symbols';
import { complete, hoverAt } from '@core/document/cursor-help';
import { applyCommand } from '@core/document/apply-command';
import { LANGUAGES } from '@core/document/languages';
import { isRefusal } from '@core/model/command';
import { renameInAllFiles, renameNodeTo } from '../../../workspace/renaming/rename';
import { notify } from '../../../ui/notices';
import { positionAt, rangeOf } from '../coordinates';
import { createPendingTyping } from '../pending-typing';
import { openElsewhere, provideDefinition, provideReferences } from './across-files';
import { contextOf } from './context';
import { registerLightBulb } from './light-bulb';
import { editTo, ownKeyOf, readingOf, spotIn, workspaceEditTo } from './readings';
import './widgets.css';

const LANGUAGE_IDS = LANGUAGES.map(({ id }) => id);

const ICONS: Record<Suggestion['kind'], languages.CompletionItemKind> = {
  key: languages.CompletionItemKind.Property,
  block: languages.CompletionItemKind.Module,
  value: languages.CompletionItemKind.EnumMember,
  node: languages.CompletionItemKind.Variable,
  schema: languages.CompletionItemKind.Struct,
  field: languages.CompletionItemKind.Field,
  operator: languages.CompletionItemKind.Operator,
};

const SUGGEST_AGAIN = { id: 'editor.action.triggerSuggest', title: 'Suggest' };

const completion: languages.CompletionItemProvider = {
  triggerCharacters: ['.', '[', '"'],
  provideCompletionItems(model, position, { triggerCharacter }) {
    const [reading, offset] = spotIn(model, position);
    const { text } = reading.source;
    const found = complete(reading, offset);
    // A bracket that opens a list is often followed by Enter, which must not pick an item.
    if (!found || (triggerCharacter === '[' && found.suggestions[0]?.kind !== 'key')) return undefined;
    const typed = text.slice(found.span.from, found.span.to);
    const isQuoted = /^["']/.test(typed);
    const suggestions = found.suggestions.map(({ label, kind, snippet, detail, help, leadsOn }, index) => ({
      label: { label, description: detail },
      kind: ICONS[kind],
      insertText: snippet ?? label,
      // Enter takes a snippet even when its text is already typed, so plain text must not be marked as one.
      insertTextRules: /[$\\]/.test(snippet ?? '') ? languages.CompletionItemInsertTextRule.InsertAsSnippet : undefined,
      filterText: isQuoted ? typed.charAt(0) + label : label,
      sortText: String(index).padStart(6, '0'),
      documentation: help,
      range: rangeOf(text, found.span),
      command: leadsOn ? SUGGEST_AGAIN : undefined,
    }));
    return { suggestions };
  },
};

/** What a name in the other tab stands for in the document itself, if that has it too. */
function inDocument(model: editor.ITextModel, named: Named): Named | undefined {
  if (named.kind === 'block') return undefined;
  const key = ownKeyOf(model, 'address' in named ? named.address.key : named.key);
  if (key === undefined) return undefined;
  return 'address' in named ? { ...named, address: { ...named.address, key } } : { ...named, key };
}

const renaming: languages.RenameProvider = {
  resolveRenameLocation(model, position) {
    const [reading, offset] = spotIn(model, position);
    const found = occurrenceAt(reading, offset);
    const range = rangeOf(reading.source.text, found ?? { from: offset, to: offset });
    if (found) return { range, text: found.named.name };
    return {
      range,
      text: '',
      rejectReason: 'Put the cursor on the name of a node, a schema, a block, a field or a value of an enum.',
    };
  },

  provideRenameEdits(model, position, name) {
    const [reading, offset] = spotIn(model, position);
    const named = occurrenceAt(reading, offset)?.named;
    const context = contextOf(model);
    if (!named || !context) return undefined;
    const { doc } = context;
    const [before, own] = [doc.state().reading, context.isSource ? named : inDocument(model, named)];
    let refusal: string | undefined;
    // Through the store where it can be, so that linked files and instructions follow and a node keeps its place.
    if (own?.kind === 'node') refusal = renameNodeTo(doc, own.key, name);
    else if (own)
      refusal = renameInAllFiles(doc, {
        old: own.name,
        name: name.trim(),
        command: rename(own, name.trim()),
        named: own,
      });
    else {
      const result = applyCommand(reading, rename(named, name.trim()));
      if (!isRefusal(result)) return workspaceEditTo(model, result.reading.source.text);
      refusal = result.refusal;
    }
    if (refusal !== undefined) notify(`"${named.name}" was not renamed. ${refusal}`, 'error');
    else if (doc.state().reading !== before) notify(`Renamed "${named.name}" to "${name.trim()}".`);
    // Without a reason to reject, Monaco tells screen readers of a success with no edits, whatever happened.
    return { edits: [], rejectReason: refusal ?? 'The document made the edits itself.' };
  },
};

const folding: languages.FoldingRangeProvider = {
  async provideFoldingRanges(model, _, cancellation) {
    await contextOf(model)?.doc.part(createPendingTyping).whenShown();
    if (cancellation.isCancellationRequested) return undefined;
    const reading = readingOf(model);
    const lineAt = (offset: number): number => positionAt(reading.source.text, offset).lineNumber;
    // The line with the closing bracket stays in view.
    return foldsIn(reading).map(({ from, to, kind }) =>
      kind === 'comment'
        ? { start: lineAt(from), end: lineAt(to), kind: languages.FoldingRangeKind.Comment }
        : { start: lineAt(from), end: lineAt(to) - 1 },
    );
  },
};

export function registerAssist(): void {
  registerLightBulb(LANGUAGE_IDS);
  languages.registerCompletionItemProvider(LANGUAGE_IDS, completion);
  languages.registerRenameProvider(LANGUAGE_IDS, renaming);
  languages.registerFoldingRangeProvider(LANGUAGE_IDS, folding);
  languages.registerDefinitionProvider(LANGUAGE_IDS, { provideDefinition });
  languages.registerReferenceProvider(LANGUAGE_IDS, { provideReferences });
  editor.registerEditorOpener(openElsewhere);
  languages.registerHoverProvider(LANGUAGE_IDS, {
    provideHover(model, position) {
      const [reading, offset] = spotIn(model, position);
      const hover = hoverAt(reading, offset);
      return (
        hover && {
          range: rangeOf(reading.source.text, hover.span),
          contents: [{ value: hover.paragraphs.join('\n\n') }],
        }
      );
    },
  });
  languages.registerDocumentFormattingEditProvider(LANGUAGE_IDS, {
    provideDocumentFormattingEdits(model) {
      const result = formatDocument(readingOf(model));
      if (isRefusal(result)) notify(result.refusal, 'error');
      return isRefusal(result) ? [] : [editTo(model, result.text)];
    },
  });
}
