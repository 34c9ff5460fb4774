import { quoted } from '../../../base/text/wording';
import { listAt, textAt } from '../../../model/entries';
import { blocksOfKind, placeIn, visitsIn } from '../../../meaning/blocks';
import { printCycle, search } from '../../../base/graph-search';
import { fix, removeValue, setValue } from '../../../checks/repairs';
import type { Rule } from '../../../checks/rule';

const PACKAGE = /^[a-z0-9-]+(\/[a-z0-9-]+)*$/;
const VERSION = /^(latest|\d+\.\d+\.\d+(-[A-Za-z0-9.]+)?(\+[A-Za-z0-9.]+)?)$/;

export const badImport: Rule = {
  id: 'bad-import',
  severity: 'error',
  codes: ['V56', 'V73', 'V74', 'V75'],
  summary: "An import's path, package name, version or hash has the wrong form.",
  *check(topology) {
    for (const { entry, at } of visitsIn(topology, 'document')) {
      if (entry.key !== 'import') continue;
      const written = textAt(entry.entries ?? [], 'source') ?? '';
      const [sourceAt, hashAt] = [
        { ...at, path: [...at.path, 'source'] },
        { ...at, path: [...at.path, 'sha256'] },
      ];
      const source = written.replace(/^registry:@?/, '');
      const fixes = [
        /^[^/].*\.at$/.test(source) ? fix(`Change it to "./${source}"`, setValue(sourceAt, `./${source}`)) : undefined,
      ];
      const isPackage = !/^\.\.?\//.test(source);
      const [, name = source, version] = /^(.+)@([^@]*)$/.exec(source) ?? [];
      if (!source.includes('/') || source.startsWith('/')) {
        yield {
          at: sourceAt,
          code: 'V56',
          message: `${quoted(source)} is neither a relative path (./oven.at) nor a package (guild/pastry@1.2.0).`,
          fixes,
        };
      }
      if (isPackage && !PACKAGE.test(name)) {
        const message = `${quoted(name)} is no package name, which has only a to z, digits and - between slashes. A path begins with ./ or ../.`;
        yield { at: sourceAt, code: 'V73', message, fixes };
      }
      if (isPackage && version && !VERSION.test(version)) {
        yield {
          at: sourceAt,
          code: 'V74',
          message: `The version must be latest, or exact like 1.2.0, not ${quoted(version)}.`,
        };
      }
      const hash = textAt(entry.entries ?? [], 'sha256');
      if (hash !== undefined && !/^[\da-f]{64}$/i.test(hash)) {
        yield { at: hashAt, code: 'V75', message: 'A sha256 hash is exactly 64 hexadecimal digits.' };
      }
    }
  },
};

const ONE_PER_FILE = new Set(['import', 'memory', 'defaults', 'extensions']);

export const badInclude: Rule = {
  id: 'bad-include',
  severity: 'error',
  codes: ['V8'],
  summary: 'An included file holds an `import`, or a section that only the main file may have.',
  *check(topology) {
    for (const { entry, at } of visitsIn(topology, 'document')) {
      if (entry.file === undefined || !ONE_PER_FILE.has(entry.key)) continue;
      yield {
        at,
        code: 'V8',
        message: `A fragment cannot hold "${entry.key}". Move it to the file that includes the fragment.`,
      };
    }
  },
};

export const artifactCycle: Rule = {
  id: 'artifact-cycle',
  severity: 'error',
  codes: ['V72'],
  summary: 'Artifacts depend on each other in a circle.',
  *check(topology) {
    const links = new Map(
      blocksOfKind(topology, 'artifact').map((artifact) => [
        artifact.name ?? '',
        listAt(artifact.entries, 'depends-on').map((to, item) => ({
          to,
          at: { ...placeIn(artifact, 'depends-on'), item },
        })),
      ]),
    );
    for (const cycle of search(links.keys(), (name) => links.get(name) ?? []).cycles) {
      const { at, to } = cycle.closedBy;
      const message = `None of these can be made first, since each depends on the next: ${printCycle(cycle)}.`;
      yield { at, code: 'V72', message, fixes: [fix(`Remove the dependency on "${to}"`, removeValue(at))] };
    }
  },
};

export const badParameter: Rule = {
  id: 'bad-parameter',
  severity: 'warning',
  summary: 'A line of `params` has a type other than string, number or boolean, so compilers drop it.',
  *check(topology) {
    for (const { entry, at } of visitsIn(topology, 'params')) {
      if (typeof entry.value !== 'string' || /^(string|number|boolean)(\s*=.+)?$/.test(entry.value)) continue;
      yield {
        at,
        message: `The parameter "${entry.key}" must be string, number or boolean, with = DEFAULT if it has one. As it is, it has no effect.`,
      };
    }
  },
};
