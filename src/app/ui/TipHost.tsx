import { Tooltip } from 'radix-ui';
import { useEffect, useState, type ReactNode } from 'react';
import './tip.css';

const DELAY_MS = 450;
const SIDES = ['bottom', 'top', 'right', 'left'] as const;

/** The one tooltip of the page. It shows the `data-tip` of the element that is hovered or reached with Tab. */
export function TipHost(): ReactNode {
  const [owner, setOwner] = useState<HTMLElement>();
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    let aimedAt: HTMLElement | undefined;
    let timer: number | undefined;
    function hide(): void {
      clearTimeout(timer);
      setOwner(undefined);
    }
    function aimAt({ target }: Event): void {
      const element = (target instanceof Element && target.closest<HTMLElement>('[data-tip]')) || undefined;
      if (element === aimedAt) return;
      aimedAt = element;
      hide();
      if (element) timer = window.setTimeout(() => setOwner(element), DELAY_MS);
    }
    window.addEventListener('pointerover', (event) => event.pointerType === 'mouse' && aimAt(event), options);
    window.addEventListener('keyup', (event) => event.key === 'Tab' && aimAt(event), options);
    for (const type of ['pointerdown', 'keydown', 'wheel']) window.addEventListener(type, hide, options);
    return () => listening.abort();
  }, []);

  if (!owner?.isConnected) return null;
  const { left, top, width, height } = owner.getBoundingClientRect();
  const { tip, tipKeys, tipSide } = owner.dataset;
  return (
    <Tooltip.Provider>
      <Tooltip.Root open>
        <Tooltip.Trigger asChild>
          <span style={{ position: 'fixed', left, top, width, height, pointerEvents: 'none' }} />
        </Tooltip.Trigger>
        <Tooltip.Portal>
          <Tooltip.Content
            className="tip"
            // A screen reader has the name of the control itself.
            aria-hidden
            side={SIDES.find((side) => side === tipSide) ?? 'bottom'}
            sideOffset={6}
            collisionPadding={8}
          >
            {tip} {tipKeys && <kbd>{tipKeys}</kbd>}
          </Tooltip.Content>
        </Tooltip.Portal>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
}
