import { useLayoutEffect, useState } from 'react';

export interface ScrollPlace {
  /** The element itself if it scrolls, else the nearest around it that does. */
  readonly scroller: HTMLElement;
  /** How far down in what scrolls the element's content starts. */
  readonly start: number;
  /** The scroller's `scroll-padding-top`, which keeps a row clear of a sticky heading. */
  readonly padding: number;
}

const scrollerOf = (element: HTMLElement): HTMLElement =>
  getComputedStyle(element).overflowY === 'auto' || !element.parentElement
    ? element
    : scrollerOf(element.parentElement);

/** Where an element lies in what scrolls it, kept up as the things above it grow and shrink. */
export function useScrollPlace(element: HTMLElement | null): ScrollPlace | undefined {
  const [place, setPlace] = useState<ScrollPlace>();
  useLayoutEffect(() => {
    if (!element) return undefined;
    const scroller = scrollerOf(element);
    const padding = Number.parseFloat(getComputedStyle(scroller).scrollPaddingTop) || 0;
    const inset = Number.parseFloat(getComputedStyle(element).paddingTop);
    const measure = (): void => {
      const below = element.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
      const start = Math.round(inset + (scroller === element ? 0 : below));
      setPlace((old) => (old?.scroller === scroller && old.start === start ? old : { scroller, start, padding }));
    };
    measure();
    if (scroller === element) return undefined;
    const observer = new ResizeObserver(measure);
    for (const part of scroller.children) observer.observe(part);
    // For a part that has come since, and so is not observed.
    scroller.addEventListener('scroll', measure);
    return () => {
      observer.disconnect();
      scroller.removeEventListener('scroll', measure);
    };
  }, [element]);
  return element ? place : undefined;
}
