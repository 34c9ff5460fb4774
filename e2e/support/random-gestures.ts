import type { Locator } from '@playwright/test';
import fc from 'fast-check';
import { expect, type Designer } from './designer';

/** The commands of the palette that change the text or the places of the cards, by how their labels start. */
const EDITS =
  /^(Add (agent|action|gate|human|group|orchestrator|before|a free note)|Insert (a node|an agent)|Put (a gate|in a frame)|Connect to|Rename$|Duplicate$|Delete$|Change kind|Let it choose|Write its note|Take out|Fold |Rename the frame|Tidy|Align or|Lay out|Format|Make portable)/;
const NAMES = ['packer', 'Log', 'send', 'two words', 'flow', 'ünï', '7', 'a"b', '# x'];
const OPEN = '[role="dialog"], [role="alertdialog"], [role="menu"], [aria-label="Node name"]';

/** Someone who does anything that edits, in an order that depends only on the seed and on what the page offers. */
export class RandomUser {
  /** What was done, for the message of a failure. */
  readonly log: string[] = [];
  private readonly tried = new Map<string, number>();
  private readonly numbers;
  private readonly page;

  constructor(
    private readonly designer: Designer,
    seed: number,
  ) {
    this.numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
    this.page = designer.page;
  }

  private pick<T>(choices: readonly T[]) {
    return choices[this.numbers.pop()! % choices.length];
  }

  /** One of those that were tried least often, so that a short run reaches many. */
  private pickRare(choices: readonly string[]) {
    const count = (choice: string) => this.tried.get(choice) ?? 0;
    const least = Math.min(...choices.map(count));
    const choice = this.pick(choices.filter((each) => count(each) === least))!;
    this.tried.set(choice, least + 1);
    this.log.push(choice);
    return choice;
  }

  /** Until the view has stopped moving, and the focus has been handed on. */
  async rest() {
    await this.page.evaluate(async () => {
      const look = () =>
        [...document.querySelectorAll('.react-flow__node')]
          .map((card) => JSON.stringify(card.getBoundingClientRect()))
          .join();
      let before;
      do {
        before = look();
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      } while (look() !== before);
    });
  }

  /** The middle of one of these that nothing covers. */
  private async pointOn(things: Locator) {
    const places = await things.evaluateAll((all) =>
      all.flatMap((thing) => {
        const [box, line] = [
          thing.getBoundingClientRect(),
          thing.querySelector<SVGPathElement>('.react-flow__edge-path'),
        ];
        const { x, y } = line?.getPointAtLength(line.getTotalLength() / 4).matrixTransform(line.getScreenCTM()!) ?? {
          x: box.x + box.width / 2,
          y: box.y + box.height / 2,
        };
        const name = thing.closest('[aria-label]')?.ariaLabel;
        return thing.contains(document.elementFromPoint(x, y)) ? [{ x, y, name }] : [];
      }),
    );
    const place = this.pick(places);
    if (place) this.log.push(`  at ${place.name}`);
    return place;
  }

  private anywhere() {
    const shares = [0.2, 0.35, 0.5, 0.65, 0.8];
    return this.designer.spot(this.pick(shares)!, this.pick(shares)!);
  }

  private async click(things: Locator) {
    const point = await this.pointOn(things);
    if (point) await this.page.mouse.click(point.x, point.y);
    await this.rest();
  }

  private async drag(things: Locator, onto?: Locator) {
    const from = await this.pointOn(things);
    if (from) await this.designer.drag(from, (onto && (await this.pointOn(onto))) ?? (await this.anywhere()));
  }

  private async typeName() {
    const name = this.pick(NAMES)!;
    this.log.push(`  type ${name}`);
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.insertText(name);
  }

  private async select() {
    const { cards, edges } = this.designer;
    const how = this.pick(['card', 'card', 'card', 'edge', 'several']);
    await this.click(how === 'edge' ? edges : cards);
    if (how !== 'several') return;
    await this.page.keyboard.down('Shift');
    for (let more = 0; more < 2; more++) await this.click(cards.and(this.page.locator(':not(.selected)')));
    await this.page.keyboard.up('Shift');
  }

  private async runCommand() {
    await this.select();
    await this.page.keyboard.press('Control+k');
    const commands = this.page.getByRole('group', { name: /^Commands/ }).locator('[role="option"] > span');
    await expect(commands.first()).toBeVisible();
    const label = this.pickRare((await commands.allTextContents()).filter((each) => EDITS.test(each)));
    await commands.getByText(label, { exact: true }).click();
  }

  /** Answers whatever the gesture has opened, and gives up on a question whose answers are refused. */
  private async answer() {
    for (let round = 0; round < 6; round++) {
      await this.rest();
      if ((await this.page.locator(OPEN).count()) === 0) return;
      const options = await this.page.locator('.picker [role="option"]:not([aria-disabled="true"]) > span').all();
      if (round >= 3) await this.page.keyboard.press('Escape');
      else if (options.length > 0) {
        const option = this.pick(options)!;
        this.log.push(`  choose ${await option.textContent()}`);
        await option.click();
      } else {
        if ((await this.page.locator('input:focus, textarea:focus').count()) > 0) await this.typeName();
        await this.page.keyboard.press('Enter');
      }
    }
    await expect(this.page.locator(OPEN)).toHaveCount(0);
  }

  private gestures(): Record<string, () => Promise<unknown>> {
    const { page, designer } = this;
    const { cards, edges, inspector } = designer;
    const press = async (...keys: string[]) => {
      await this.select();
      for (const key of keys) await page.keyboard.press(key);
    };
    const inInspector = async (controls: string, change: (control: Locator) => Promise<unknown>) => {
      await this.select();
      const control = this.pick(await inspector.locator(controls).filter({ visible: true }).all());
      if (!control) return;
      this.log.push(
        `  in ${await control.evaluate((field: HTMLInputElement) => field.ariaLabel ?? field.labels?.[0]?.textContent)}`,
      );
      await change(control);
    };
    const [handles, kinds] = [page.locator('.react-flow__handle.source'), page.locator('.palette button')];
    return {
      'move a card': () => this.drag(cards),
      'drop a card on a line': () => this.drag(cards, edges),
      'connect two cards': () => this.drag(handles, cards),
      'drop a line on nothing': () => this.drag(handles),
      'drop a new node': () => this.drag(kinds),
      'drop a new node on a line': () => this.drag(kinds, edges),
      'move the end of a line': async () => {
        await this.click(edges);
        await this.drag(page.locator('.line-grip'), cards);
      },
      'copy and paste': () => press('Control+c', 'Control+v'),
      'cut and paste': () => press('Control+x', 'Control+v'),
      'delete by key': () => press('Delete'),
      nudge: () => press('ArrowLeft', 'ArrowDown'),
      'fill in a field': () =>
        inInspector('input.input:enabled, textarea:enabled', async (field) => {
          await field.focus();
          await this.typeName();
          await page.keyboard.press('Tab');
        }),
      'choose in a field': () =>
        inInspector('select:enabled', async (field) =>
          field.selectOption({ index: this.pick([...(await field.locator('option').all()).keys()]) }),
        ),
      'type in the text': async () => {
        await designer.editor.click({ position: { x: 60, y: 20 } });
        await page.keyboard.press('Control+Home');
        await page.keyboard.press('End');
        await page.keyboard.type(' too.');
      },
    };
  }

  /** One gesture with all that it asks. Every other one is a command of the palette. */
  async act(turn: number) {
    const gestures = this.gestures();
    await (turn % 2 === 0 ? this.runCommand() : gestures[this.pickRare(Object.keys(gestures))]!());
    await this.answer();
  }

  /** Presses the canvas's own keys while a card is selected, and the focus is on a control outside the canvas. */
  async pressKeysElsewhere() {
    await this.click(this.designer.cards);
    const region = this.pickRare([
      '.header',
      '[aria-label="Inspector"]',
      '[aria-label="Problems"]',
      '[role="tablist"]',
    ]);
    const controls = this.page.locator(`${region} button:enabled`).filter({ visible: true });
    await (this.pick(await controls.all()) ?? this.page.getByRole('button', { name: 'Share' })).focus();
    for (const key of [
      'Delete',
      'Backspace',
      'a',
      'g',
      'i',
      'c',
      'n',
      'F2',
      'Shift+B',
      'Control+d',
      'Control+x',
      'Control+v',
    ])
      await this.page.keyboard.press(key);
    await this.rest();
    await expect(this.page.locator(OPEN)).toHaveCount(0);
  }
}
