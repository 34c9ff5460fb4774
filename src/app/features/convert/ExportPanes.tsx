import { Tabs } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useIsPhone } from '../../ui/use-is-phone';

/** Side by side, or on a phone one at a time, the report first. */
export function ExportPanes({
  preview,
  report,
  commands,
}: Record<'preview' | 'report' | 'commands', ReactNode>): ReactElement {
  const [chosen, setChosen] = useState('report');
  const pane = chosen === 'commands' && !commands ? 'report' : chosen;
  if (!useIsPhone()) {
    return (
      <>
        {preview}
        <div className="export-panel">
          <div className="pane-bar">
            <h3>Report</h3>
          </div>
          {report}
          {commands}
        </div>
      </>
    );
  }
  return (
    <Tabs.Root className="export-tabs" value={pane} onValueChange={setChosen}>
      <Tabs.List className="tabs" aria-label="Export panes">
        <Tabs.Trigger value="report">Report</Tabs.Trigger>
        <Tabs.Trigger value="preview">Preview</Tabs.Trigger>
        {commands && <Tabs.Trigger value="commands">Commands</Tabs.Trigger>}
      </Tabs.List>
      <Tabs.Content value={pane} tabIndex={-1}>
        {pane === 'preview' ? preview : <div className="export-panel">{pane === 'report' ? report : commands}</div>}
      </Tabs.Content>
    </Tabs.Root>
  );
}
