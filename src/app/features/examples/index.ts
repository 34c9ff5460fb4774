import fanOut from './fan-out.at?raw';
import orderFlow from './order-flow.jsonc?raw';
import reviewLoop from './review-loop.at?raw';
import scoreRouter from './score-router.at?raw';

export interface Example {
  readonly title: string;
  readonly about: string;
  readonly fileName: string;
  readonly text: string;
  /** Its picture on the start screen, 160 by 72. */
  readonly sketch: { readonly nodes: readonly (readonly [number, number])[]; readonly lines: string };
}

export const EXAMPLES: readonly Example[] = [
  {
    title: 'Review loop',
    about: 'A draft goes back until it is approved.',
    fileName: 'review-loop.at',
    text: reviewLoop,
    sketch: {
      nodes: [
        [32, 44],
        [80, 44],
        [128, 44],
      ],
      lines: 'M32 44H128M80 44V20H32V44',
    },
  },
  {
    title: 'Fan-out and join',
    about: 'Two agents work at once, behind a gate.',
    fileName: 'market-brief.at',
    text: fanOut,
    sketch: {
      nodes: [
        [28, 36],
        [80, 20],
        [80, 52],
        [132, 36],
      ],
      lines: 'M28 36H54M132 36H106M54 20H106V52H54Z',
    },
  },
  {
    title: 'Score router',
    about: 'A numeric score picks the branch.',
    fileName: 'ticket-router.at',
    text: scoreRouter,
    sketch: {
      nodes: [
        [44, 36],
        [116, 20],
        [116, 52],
      ],
      lines: 'M44 36H80M116 20H80V52H116',
    },
  },
  {
    title: 'Barnum order flow',
    about: 'JSON steps with a schema on each hand-off.',
    fileName: 'order-flow.jsonc',
    text: orderFlow,
    sketch: {
      nodes: [
        [80, 13],
        [48, 36],
        [112, 36],
        [80, 59],
      ],
      lines: 'M48 13H112V59H48Z',
    },
  },
];
