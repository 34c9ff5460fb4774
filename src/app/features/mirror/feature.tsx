import { ArrowLeftRight } from 'lucide-react';
import { fileNameFor } from '@core/document/file-names';
import { hasSyntaxError } from '@core/model/reading';
import type { Feature } from '../../workspace/feature';
import type { OpenDocument } from '../../workspace/open-document';
import { showSwitchSource } from './SwitchDialog';
import { announceMirrorDraft } from './tab';

/** The ending of the file's name follows its format, through undo and redo too. */
function keepFileEndingInStep({ store }: OpenDocument): void {
  store.subscribe(({ fileName, reading }, old) => {
    const { format } = reading.source;
    if (format !== old.reading.source.format) store.setState({ fileName: fileNameFor(fileName, format) });
  });
}

export const MIRROR: Feature = {
  actions: [
    {
      id: 'file.switchSource',
      label: 'Make the other format the source…',
      icon: ArrowLeftRight,
      enabled: ({ reading }) => !reading.unreadable && !hasSyntaxError(reading),
      run: showSwitchSource,
    },
  ],
  attach(doc) {
    keepFileEndingInStep(doc);
    announceMirrorDraft(doc);
  },
};
