// Seeded workflows of any size: layers that widen to the square root of the count, one and a half edges to an agent,
// a third of them conditional, and a bounded loop from one agent in twenty.

interface Agent {
  name: string;
  depth: number;
  feeders: Agent[];
  exits: { to: Agent; max?: number; verdict?: string }[];
}

const TASKS = ['sort', 'gather', 'outline', 'compose', 'inspect', 'verify', 'combine', 'sum'];

function seededRandom() {
  let seed = 20_260;
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function agentsOf(count: number) {
  const random = seededRandom();
  const layers: Agent[][] = [];
  const agents: Agent[] = [];
  const link = (from: Agent, to: Agent) => {
    if (to.feeders.includes(from)) return;
    from.exits.push({ to });
    to.feeders.push(from);
  };
  while (agents.length < count) {
    const depth = layers.length;
    const width = Math.min(2 ** depth, Math.ceil(Math.sqrt(count)), count - agents.length);
    const layer = Array.from({ length: width }, (_, place) => {
      const agent: Agent = {
        name: `${TASKS[Math.floor(random() * 8)]}-${agents.length + place + 1}`,
        depth,
        feeders: [],
        exits: [],
      };
      const above = (row: Agent[]) =>
        row[Math.max(0, Math.min(row.length - 1, Math.floor((place / width) * row.length + random() * 5 - 2)))];
      if (depth > 0) link(above(layers[depth - 1]), agent);
      if (depth > 1 && random() < 0.5) link(above(layers[depth - (random() < 0.5 ? 1 : 2)]), agent);
      return agent;
    });
    layers.push(layer);
    agents.push(...layer);
  }
  for (const agent of agents) {
    const loops = agent.feeders.length > 0 && agent.exits.length > 0 && random() < 0.065;
    if (loops) agent.exits.push({ to: agent.feeders[0], max: 3 });
    if (loops || (agent.exits.length > 1 && random() < 0.3))
      agent.exits.forEach((exit, index) => (exit.verdict = `way-${index + 1}`));
  }
  return agents;
}

const fileOf = ({ name }: Agent) => `"work/${name}.md"`;

export function generatedAt(count: number) {
  const agents = agentsOf(count);
  const blocks = agents.map((agent) => {
    const verdicts = agent.exits.flatMap(({ verdict }) => verdict ?? []);
    const fields = [
      `model: ${['haiku', 'sonnet', 'opus'][agent.name.length % 3]}`,
      `phase: ${agent.depth + 1}`,
      'tools: [Read, Write]',
      ...(agent.feeders.length > 0 ? [`reads: [${agent.feeders.map(fileOf).join(', ')}]`] : []),
      `writes: [${fileOf(agent)}]`,
      ...(verdicts.length > 0 ? ['outputs {', `  verdict: ${verdicts.join(' | ')}`, '}'] : []),
    ];
    return `  agent ${agent.name} {\n${fields.map((field) => `    ${field}\n`).join('')}  }\n\n`;
  });
  const flow = agents.flatMap(({ name, exits }) =>
    exits.map(
      ({ to, verdict, max }) =>
        `    ${name} -> ${to.name}${verdict ? ` [when ${name}.verdict == ${verdict}${max ? `, max ${max}` : ''}]` : ''}\n`,
    ),
  );
  return `topology sample : [pipeline] {\n  meta {\n    version: "1.0.0"\n  }\n\n${blocks.join('')}  flow {\n${flow.join('')}  }\n}\n`;
}

export function generatedBarnum(count: number) {
  const steps = agentsOf(count).map(({ name, exits }) => {
    const handOvers = exits.map(
      ({ to, verdict }) =>
        `\`${JSON.stringify({ kind: to.name, value: { file: `work/${name}.md` } })}\`${verdict ? ` on ${verdict}` : ''}`,
    );
    return {
      name,
      value_schema: { type: 'object', required: ['file'], properties: { file: { type: 'string' } } },
      action: {
        kind: 'Pool',
        instructions: {
          inline: `Work on the file, save it as work/${name}.md, and answer with a list of: ${handOvers.join(', ') || 'nothing'}.`,
        },
      },
      next: exits.map(({ to }) => to.name),
    };
  });
  return `${JSON.stringify({ entrypoint: steps[0].name, steps }, null, 2)}\n`;
}

export const FORMATS = {
  at: { ending: 'at', generate: generatedAt },
  barnum: { ending: 'json', generate: generatedBarnum },
};
export const FORMAT_IDS = ['at', 'barnum'] as const;

/** Edges between random agents, all leading on. In a tangled graph a fifth lead back instead, and half have a condition. */
export function denseAt(agents: number, edges: number, isTangled: boolean) {
  const random = seededRandom();
  const statements = new Map<string, string>();
  while (statements.size < edges) {
    const [early, late] = [random(), random()].map((share) => Math.floor(share * agents)).toSorted((a, b) => a - b);
    const isBack = isTangled && random() < 0.2;
    const [from, to] = isBack ? [late, early] : [early, late];
    const details = [isTangled && random() < 0.5 && `when n${from}.way == ${to}`, isBack && 'max 2'].filter(Boolean);
    if (early !== late)
      statements.set(`${early} ${late}`, `n${from} -> n${to}${details.length > 0 ? ` [${details.join(', ')}]` : ''}\n`);
  }
  const blocks = Array.from(
    { length: agents },
    (_, index) => `agent n${index} {\nmodel: haiku\noutputs { way: number }\n}\n`,
  );
  return `topology dense : [pipeline] {\n${blocks.join('')}flow {\n${[...statements.values()].join('')}}\n}\n`;
}
