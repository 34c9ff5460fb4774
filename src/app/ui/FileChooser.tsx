import { useState, type ComponentProps, type ReactElement, type ReactNode } from 'react';

interface FileChooserProps extends Pick<ComponentProps<'input'>, 'accept' | 'multiple'> {
  readonly onChoose: (files: [File, ...File[]]) => unknown;
  /** Gives the button that opens the system's dialog. */
  readonly children: (open: () => void) => ReactNode;
}

export function FileChooser({ onChoose, children, ...rest }: FileChooserProps): ReactElement {
  const [input, setInput] = useState<HTMLInputElement | null>(null);
  function take(target: HTMLInputElement): void {
    const [first, ...others] = target.files ?? [];
    // Or choosing the same file again would be no change.
    target.value = '';
    if (first) onChoose([first, ...others]);
  }
  return (
    <>
      {children(() => input?.click())}
      <input ref={setInput} type="file" hidden onChange={({ target }) => take(target)} {...rest} />
    </>
  );
}
