import { assuming, edit } from '../../../checks/repairs';
import { unwiredAgent } from '../../../checks/rules/graph';
import { runRule } from '../../../checks/run';
import { insertAt, replace, slice } from '../../../base/text/edit';
import { entryAt, textAt } from '../../../model/entries';
import { nodeNamed } from '../../../model/lookup';
import { DOCUMENT } from '../../../model/model';
import { entryItems, unquote } from '../binding/entries';
import { append, breakLike, intoSection, prepend, removal, sectionOf } from '../lint/edits';
import { portabilityRule, problem } from '../lint/text-rule';
import { headerSpan } from '../binding/locate';
import { styleOf } from '../write/style';

export const rootForm = portabilityRule(
  {
    id: 'root-form',
    portability: 'Headers that compilers refuse or misread',
    summary:
      'The root is a `library`, an unnamed fragment or a topology without a pattern list, or a comment above it looks like a header (F17).',
  },
  function* (reading) {
    const { binding, topology } = reading;
    const { root: form, name } = topology;
    const { text, tree } = binding;
    const { root } = tree;
    if (!root) return;
    const header = headerSpan(binding);
    const hasPatterns = root.name?.text.includes(':') ?? false;
    if (form === 'library') {
      // A fragment's agents, unlike a library's, must be in the flow.
      const loose = runRule({ ...reading, topology: { ...topology, root: 'fragment' } }, unwiredAgent);
      const marks = loose
        .flatMap(({ key = '' }) => binding.blocks.get(key)?.body ?? [])
        .map((body) => prepend(text, body, 'invocation: manual', styleOf(binding).unit));
      const choice = 'The library became a fragment, whose agents are started by hand.';
      yield problem(
        DOCUMENT,
        root.key,
        'Compilers refuse "library". A fragment does the same job.',
        assuming(choice, edit('Make it a fragment', replace(root.key, 'fragment'), ...marks)),
      );
    } else if (form === 'topology' && name && !hasPatterns) {
      yield problem(
        DOCUMENT,
        header,
        'Compilers refuse a topology without a list of patterns, even an empty one.',
        edit('Add an empty list', insertAt(header.to, ' : []')),
      );
    } else if (form === 'fragment' && (!name || hasPatterns)) {
      const remedy = edit('Write the header as fragment NAME', replace(header, `fragment ${name ?? 'untitled'}`));
      const choice = name ? 'The patterns of the fragment were dropped.' : 'The fragment was named "untitled".';
      yield problem(
        DOCUMENT,
        header,
        'Compiler 0.2.5 needs a fragment to have a name, and no patterns.',
        assuming(choice, remedy),
      );
    }
    for (const comment of tree.comments.filter(({ to }) => to <= root.from)) {
      const match = /topology\s+\S+\s*:\s*\[[^\]]*\]\s*\{|fragment\s+\S+\s*\{/.exec(slice(text, comment));
      if (!match?.[0].startsWith(root.key.text)) continue;
      const brace = comment.from + match.index + match[0].length - 1;
      const remedy = edit('Put "..." before its brace', insertAt(brace, '... '));
      yield problem(
        DOCUMENT,
        comment,
        'Compiler 0.2.5 takes the name and patterns from this comment instead of the real header.',
        remedy,
      );
    }
  },
);

export const missingVersion = portabilityRule(
  {
    id: 'missing-version',
    portability: 'Fields that newer compilers require',
    codes: ['V91'],
    summary: 'A topology has no `version` in `meta`, or its orchestrator has no `model`.',
  },
  function* (reading) {
    const { binding, topology } = reading;
    const version = textAt(topology.sections, 'meta', 'version');
    if (topology.root === 'topology' && (version ?? '0.0.0') === '0.0.0') {
      const span = sectionOf(binding, 'meta')
        ? reading.locate({ key: DOCUMENT, path: ['meta', 'version'] })
        : headerSpan(binding);
      const change =
        version === undefined ? intoSection(binding, 'meta', 'version: "0.1.0"') : replace(span, '"0.1.0"');
      const remedy = assuming('The version was set to 0.1.0.', edit('Set version: "0.1.0"', change));
      yield {
        ...problem(DOCUMENT, span, 'Compilers after 0.2.5 require a version in the meta block.', remedy),
        code: 'V91',
      };
    }
    const orchestrator = nodeNamed(topology, 'orchestrator');
    const block = orchestrator?.kind === 'orchestrator' ? binding.blocks.get(orchestrator.key) : undefined;
    if (!orchestrator || !block?.body || entryAt(orchestrator.entries, 'model')) return;
    const remedy = edit(
      'Set model: inherit',
      prepend(binding.text, block.body, 'model: inherit', styleOf(binding).unit),
    );
    const message = 'Compilers after 0.2.5 require the orchestrator to have a model.';
    yield {
      ...problem(
        orchestrator.key,
        block.key,
        message,
        assuming("The orchestrator's model was set to inherit.", remedy),
      ),
      code: 'V91',
    };
  },
);

export const manualSpelling = portabilityRule(
  {
    id: 'manual-spelling',
    portability: "The manual's spellings, which compilers ignore",
    summary:
      'An import, an include, a parameter or an artifact is written as the manual shows, and not as compiler 0.2.5 reads it (F18).',
  },
  function* ({ binding }) {
    const { text, body, sections } = binding;
    const { unit } = styleOf(binding);
    for (const item of sections) {
      if (item.type === 'include' && unquote(item.path.text) === item.path.text) {
        yield problem(
          DOCUMENT,
          item.path,
          'Compilers read an include only if its path is in quotes.',
          edit('Add the quotes', replace(item.path, `"${item.path.text}"`)),
        );
      }
      if (item.type !== 'import') continue;
      const { alias, source, parameters, sha256 } = item;
      const head = `import "${unquote(source.text).replace(/^registry:@?/, '')}" as ${alias.text}`;
      const spelled = [head, parameters && slice(text, parameters), sha256 && `sha256: "${unquote(sha256.text)}"`]
        .filter(Boolean)
        .join(' ');
      const isInside = item.from >= body.from && item.to <= body.to;
      if (isInside && spelled.replaceAll(/\s+/g, '') === slice(text, item).replaceAll(/\s+/g, '')) continue;
      const edits = isInside ? [replace(item, spelled)] : [removal(text, item), append(text, body, spelled, unit)];
      yield problem(
        DOCUMENT,
        alias,
        `Compiler 0.2.5 reads an import only inside the root, as ${head}, then with { }, then sha256: "HEX".`,
        edit('Rewrite the import', ...edits),
      );
    }
    for (const item of entryItems(sectionOf(binding, 'params')?.body)) {
      if (item.key.text !== 'param' || !item.name || !item.body) continue;
      const fields = new Map(
        entryItems(item.body).map(({ key, value }) => [key.text, value ? slice(text, value) : '']),
      );
      const line = `${item.name.text}: ${unquote(fields.get('type') ?? 'string')}${fields.has('default') ? ` = ${fields.get('default')}` : ''}`;
      const notes = [
        ...[...fields]
          .filter(([key]) => key !== 'type' && key !== 'default')
          .map(([key, value]) => `# ${key}: ${value}`),
        ...binding.tree.comments
          .filter(({ from }) => from > item.from && from < item.to)
          .map((comment) => slice(text, comment)),
      ];
      const remedy = edit('Rewrite it on one line', replace(item, [...notes, line].join(breakLike(text, item.from))));
      yield problem(DOCUMENT, item.name, `Compilers ignore a param block. They read ${line}.`, remedy);
    }
    // One fix for all, since one artifact may depend on another.
    const bare = entryItems(sectionOf(binding, 'artifacts')?.body).filter((item) => item.body && !item.name);
    const remedy = edit(
      `Add "artifact"${bare.length > 1 ? ' to each' : ''}`,
      ...bare.map(({ from }) => insertAt(from, 'artifact ')),
    );
    for (const { key } of bare)
      yield problem(DOCUMENT, key, `Compilers ignore "${key.text}" without the word "artifact" before it.`, remedy);
  },
);
