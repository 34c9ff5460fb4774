import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import type { NextCommand } from '@core/document/convert/next-commands';
import { IconButton } from '../../ui/Button';
import { copyText } from './take';

export function NextCommands({ commands }: { readonly commands: readonly NextCommand[] }): ReactElement {
  return (
    <section className="export-commands" aria-label="Commands to run next">
      {commands.map(({ purpose, command }) => (
        <div key={purpose}>
          <span className="hint">{purpose}</span>
          <div className="export-command">
            <code>
              {command.split(/( )/).map((word, index) => (word === ' ' ? word : <span key={index}>{word}</span>))}
            </code>
            <IconButton
              className="small"
              icon={Copy}
              label={`Copy the command: ${purpose}`}
              onClick={() => copyText(command, 'the command')}
            />
          </div>
        </div>
      ))}
    </section>
  );
}
