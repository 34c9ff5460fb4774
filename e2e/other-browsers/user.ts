import { expect } from '@playwright/test';
import type { Driver, Point } from './driver';

/** Runs in the page. Gives the middle of an element, once nothing covers it and it has stood still for some frames. */
async function restingMiddle(selector: string, text: string) {
  const element = [...document.querySelectorAll(selector)].find(({ textContent }) => textContent.includes(text));
  if (!element) return null;
  const middle = () => {
    const box = element.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const { x, y } = middle();
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const isAtRest = middle().x === x && middle().y === y;
  return isAtRest && element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

/** Someone at a browser, who waits until a thing is there before using it. */
export class User {
  constructor(readonly driver: Driver) {}

  inPage<Args extends unknown[], Result>(read: (...args: Args) => Result, ...args: Args) {
    return this.driver.evaluate(`(${read.toString()})(...${JSON.stringify(args)})`) as Promise<Awaited<Result>>;
  }

  /** The text of each match. Monaco draws a space as a no-break space. */
  texts(selector: string) {
    return this.inPage(
      (all) => [...document.querySelectorAll(all)].map(({ textContent }) => textContent.replaceAll('\u00A0', ' ')),
      selector,
    );
  }

  sees(selector: string, text = '') {
    return expect.poll(() => this.texts(selector), selector).toContainEqual(expect.stringContaining(text));
  }

  seesNo(selector: string) {
    return expect.poll(() => this.texts(selector), selector).toEqual([]);
  }

  async find(selector: string, text = '') {
    let point: Point | null = null;
    await expect
      .poll(async () => (point = await this.inPage(restingMiddle, selector, text)), `${selector} ${text}`)
      .not.toBeNull();
    return point!;
  }

  async click(selector: string, text = '') {
    await this.driver.stroke([await this.find(selector, text)]);
  }

  drag(from: Point, to: Point) {
    const along = (share: number) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    return this.driver.stroke([0, 0.05, 0.25, 0.5, 0.75, 1].map(along));
  }

  async type(text: string) {
    for (const character of text) await this.driver.press(character === '\n' ? 'Enter' : character);
  }
}
