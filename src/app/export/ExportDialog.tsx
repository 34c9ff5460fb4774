import { Copy, Download } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useMemo, useState, type ReactElement } from 'react';
import { convert } from '@core/convert';
import type { FormatId } from '@core/topology/model';
import { CodeEditor } from '../editor/CodeEditor';
import { download } from '../files/download';
import { ENDINGS } from '../files/open';
import { useDesigner } from '../store/state';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { showDialog } from '../ui/dialogs';
import { messageOf, notify } from '../ui/notices';

function ExportDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const reading = useDesigner((state) => state.reading);
  const ownName = useDesigner((state) => state.document?.fileName ?? '');
  const [format, setFormat] = useState<FormatId>(reading.source.format);
  const { text } = useMemo(() => convert(reading, format).source, [reading, format]);
  const fileName = format === reading.source.format ? ownName : ownName.replace(/\.[^.]*$/, '') + ENDINGS[format];
  const copy = (): unknown =>
    navigator.clipboard.writeText(text).then(
      () => notify('Copied'),
      (error: unknown) => notify(messageOf(error), 'error'),
    );
  const footer = (
    <>
      <Button icon={Copy} onClick={copy}>
        Copy
      </Button>
      <Button tone="primary" icon={Download} onClick={() => download(fileName, text)}>
        Download
      </Button>
    </>
  );
  return (
    <Dialog title="Export" size="large" onClose={onClose} footer={footer}>
      <Tabs.Root value={format} onValueChange={(tab) => setFormat(tab === 'at' ? 'at' : 'barnum')}>
        <Tabs.List className="tabs" aria-label="Target">
          <Tabs.Trigger value="at">DSL</Tabs.Trigger>
          <Tabs.Trigger value="barnum">JSON config</Tabs.Trigger>
        </Tabs.List>
      </Tabs.Root>
      <CodeEditor path={`export.${format}`} language={format} label="Preview" text={text} />
    </Dialog>
  );
}

export const showExport = (): void => showDialog((close) => <ExportDialog onClose={close} />);
