import { formatDocument } from '@core/assist';
import { AlignLeft, WandSparkles } from 'lucide-react';
import { isRefusal } from '@core/model/command';
import { hasSyntaxError } from '@core/model/reading';
import { counted } from '@core/base/text/wording';
import type { Action } from '../../workspace/actions/action';
import { changeSource } from '../../workspace/dispatch';
import type { OpenDocument } from '../../workspace/open-document';
import { showDialog } from '../../ui/dialogs';
import { PortableReport } from './PortableReport';
import { rewriteInWorker } from './fixing';
import { notify } from '../../ui/notices';

/** Applies the portability fixes, or those of one rule, as one undo step. */
export async function makePortable(doc: OpenDocument, rule?: string): Promise<void> {
  if (hasSyntaxError(doc.state().reading)) return notify('Fix the syntax errors first.', 'error');
  const result = await rewriteInWorker(doc, async (checker, source) => checker.makePortable(source, rule));
  if (!result) return;
  const { count, choices, remaining } = result;
  const summary = `Made ${counted(count, 'change')} for compilers`;
  if (count === 0) notify(remaining[0] ?? 'The text is already portable.', remaining[0] ? 'error' : 'success');
  else if (choices.length + remaining.length > 0)
    showDialog((close) => <PortableReport {...result} title={summary} onClose={close} />);
  else notify(`${summary}.`);
}

function format(doc: OpenDocument): void {
  const { reading } = doc.state();
  const result = formatDocument(reading);
  if (isRefusal(result)) notify(result.refusal, 'error');
  else if (result.text === reading.source.text) notify('The text is already formatted.');
  else changeSource(doc, { ...reading.source, text: result.text });
}

export const TEXT_ACTIONS: readonly Action[] = [
  {
    id: 'edit.format',
    label: 'Format the text',
    icon: AlignLeft,
    keys: ['Alt+Shift+F'],
    whileTyping: true,
    run: format,
  },
  {
    id: 'edit.makePortable',
    label: 'Make portable',
    icon: WandSparkles,
    enabled: ({ reading }) => reading.topology.language.can.bePortable,
    run: (doc) => makePortable(doc),
  },
];
